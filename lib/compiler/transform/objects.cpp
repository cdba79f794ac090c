// Which object each access touches: an argument's buffer or image, a variable, or anything in its address space.
//
// The answer is kept as type-based alias metadata, with objects for types, because every LLVM pass preserves that and
// the vectorizer need only copy it.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

bool may_be_global(AddressSpace space) { return space != AddressSpace::kPrivate && space != AddressSpace::kLocal; }

/// The tag of an object of a space, or with no name, of anything in it.
MDNode* tag(LLVMContext& context, StringRef space, const Twine& name) {
  MDBuilder builder(context);
  MDNode* type = builder.createTBAAScalarTypeNode(space, builder.createTBAARoot("weft"));
  if (!name.isTriviallyEmpty()) type = builder.createTBAAScalarTypeNode(name.str(), type);
  return builder.createTBAAStructTagNode(type, type, 0);
}

/// The argument whose slot `value` was loaded from.
const ArgumentInfo* argument_of(const Value* value, const Function& item, const KernelInfo& kernel) {
  const auto* load = dyn_cast<LoadInst>(value);
  const auto offset = load != nullptr ? offset_from(load->getPointerOperand(), *item.getArg(kArguments)) : std::nullopt;
  const auto found = find_if(kernel.arguments, [&](const ArgumentInfo& info) { return offset == info.offset; });
  return found != kernel.arguments.end() && found->kind != ArgumentKind::kValue ? &*found : nullptr;
}

bool is_allocation(const ArgumentInfo* argument) {
  return argument != nullptr && (argument->kind == ArgumentKind::kBuffer || argument->kind == ArgumentKind::kImage);
}

MDNode* tag_of(const Value* pointer, const Function& item, const KernelInfo& kernel, const Variant& variant) {
  LLVMContext& context = pointer->getContext();
  SmallVector<const Value*> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  const Value* object = objects.size() == 1 ? objects.front() : nullptr;
  const AddressSpace space = space_of(object != nullptr ? *object : *pointer);
  if (space == AddressSpace::kGeneric) return nullptr;
  // A local argument is an offset into scratch memory.
  if (object == item.getArg(kScratch) || space == AddressSpace::kLocal) {
    if (isa_and_nonnull<GlobalVariable>(object) && object->hasName()) return tag(context, "local", object->getName());
    return tag(context, "local", object == item.getArg(kScratch) ? "arguments" : Twine());
  }
  if (space == AddressSpace::kPrivate) return tag(context, "private", "variables");
  const ArgumentInfo* argument = object != nullptr ? argument_of(object, item, kernel) : nullptr;
  const bool alone = is_allocation(argument) && variant.disjoint_buffers;
  return tag(context, "global", alone ? Twine(argument->offset) : Twine());
}

/// The 32-bit extension that `index` is, or is a constant multiple of.
Use* extended_index(Use& index) {
  if (match(index.get(), m_ZExtOrSExt(m_Value()))) {
    return cast<CastInst>(index)->getSrcTy()->isIntegerTy(32) ? &index : nullptr;
  }
  constexpr unsigned kMaxFactor = 64;
  const auto small = m_CheckedInt([](const APInt& factor) { return factor.ule(kMaxFactor) && !factor.isZero(); });
  const auto short_shift = m_CheckedInt([](const APInt& count) { return count.ule(Log2_32(kMaxFactor)); });
  if (!index->hasOneUse() || !match(index.get(), m_CombineOr(m_Mul(m_Value(), small), m_Shl(m_Value(), short_shift)))) {
    return nullptr;
  }
  return extended_index(cast<Instruction>(index)->getOperandUse(0));
}

}  // namespace

std::optional<std::uint64_t> offset_from(const Value* pointer, const Argument& base) {
  APInt offset(64, 0);
  if (pointer->stripAndAccumulateConstantOffsets(base.getParent()->getDataLayout(), offset, true) != &base) {
    return std::nullopt;
  }
  return offset.getZExtValue();
}

MDNode* private_tag(LLVMContext& context, const Twine& name) { return tag(context, "private", name); }

void tag_accesses(Function& item, const KernelInfo& kernel, const Variant& variant) {
  for (Instruction& instruction : instructions(item)) {
    instruction.setAAMetadata(AAMDNodes());
    const Value* pointer = getLoadStorePointerOperand(&instruction);
    if (const auto* update = dyn_cast<AtomicRMWInst>(&instruction)) pointer = update->getPointerOperand();
    if (pointer == nullptr) continue;
    instruction.setMetadata(LLVMContext::MD_tbaa, tag_of(pointer, item, kernel, variant));
    if (isa<LoadInst>(instruction) && space_of(*pointer) == AddressSpace::kConstant &&
        !isa<AllocaInst>(getUnderlyingObject(pointer, 0)) && variant.disjoint_buffers) {
      instruction.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(item.getContext(), {}));
    }
  }
}

bool are_disjoint(const Instruction& a, const Instruction& b) {
  if (a.hasMetadata(LLVMContext::MD_invariant_load) || b.hasMetadata(LLVMContext::MD_invariant_load)) return true;
  MDNode* first = a.getMetadata(LLVMContext::MD_tbaa);
  MDNode* second = b.getMetadata(LLVMContext::MD_tbaa);
  if (first == nullptr || second == nullptr) return false;
  const MDNode* common = MDNode::getMostGenericTBAA(first, second);
  return common != first && common != second;
}

bool has_only_known_pointers(Function& item, const KernelInfo& kernel) {
  return none_of(instructions(item), [&](const Instruction& instruction) {
    return instruction.getType()->isPointerTy() && may_be_global(space_of(instruction)) &&
           isa<LoadInst, IntToPtrInst, CallInst, AtomicRMWInst, ExtractValueInst>(instruction) &&
           !is_allocation(argument_of(&instruction, item, kernel));
  });
}

void forget_small_indices(Function& function) {
  for (Instruction& instruction : instructions(function)) instruction.setMetadata(kSmallIndex, nullptr);
}

// An index within an allocation below 2 GiB fits 31 bits, so its extension is the same signed or unsigned, and it is
// far from where a signed one wraps.
void mark_small_indices(Function& function, bool small_global_memory) {
  forget_small_indices(function);
  for (Instruction& instruction : instructions(function)) {
    auto* address = dyn_cast<GetElementPtrInst>(&instruction);
    if (address == nullptr || !address->isInBounds() || (may_be_global(space_of(*address)) && !small_global_memory)) {
      continue;
    }
    for (Use& index : address->indices()) {
      Use* use = extended_index(index);
      if (use == nullptr) continue;
      auto* extension = new SExtInst(cast<CastInst>(*use)->getOperand(0), index->getType(), "",
                                     cast<Instruction>(use->getUser())->getIterator());
      extension->setMetadata(kSmallIndex, MDNode::get(function.getContext(), {}));
      use->set(extension);
    }
  }
}

}  // namespace weft::compiler
