// Assumes: an item function with reducible control flow.
// Leaves: an access whose address varies only because a 32-bit index might wrap, somewhere among 64-bit sums or behind
// a pointer that a loop advances, as its allocation's start plus a 32-bit offset. That is exact in an allocation below
// 2 GiB, whatever the steps in between overflow to. Optimisers that write SPIR-V make such addresses.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/transform/offsets.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// A constant offset up to this is added last and cannot overflow, so an addressing mode can take it.
constexpr std::int64_t kNear = 1 << 18;

bool is_extension(const Value* value) {
  return isa<SExtInst, ZExtInst>(value) && cast<CastInst>(value)->getSrcTy()->isIntegerTy(32);
}

/// Whether all that varies in `pointer` is the extensions of linear values.
bool is_linear_in_low_bits(const Value* pointer, const Shapes& shapes) {
  SmallSetVector<const Value*, 16> parts;
  parts.insert(pointer);
  for (unsigned i = 0; i < parts.size(); ++i) {
    if (!shapes.of(parts[i]).varying()) continue;
    const auto* part = cast<Instruction>(parts[i]);
    const bool scales = is_contained<unsigned>({Instruction::Mul, Instruction::Shl}, part->getOpcode()) &&
                        isa<ConstantInt>(part->getOperand(1));
    const bool sums =
        isa<GetElementPtrInst>(part) || part->getOpcode() == Instruction::Add || part->getOpcode() == Instruction::Sub;
    if (!scales && !sums && !is_extension(part) && !(isa<PHINode>(part) && !shapes.is_join(part->getParent()))) {
      return false;
    }
    parts.insert_range(part->operand_values());
  }
  return any_of(parts, is_extension);
}

/// The allocation that `pointer` is reached from by offsets and phis alone, if it is known from the start.
Value* base_of(Value* pointer) {
  SmallSetVector<Value*, 8> steps;
  steps.insert(pointer);
  Value* base = nullptr;
  for (unsigned i = 0; i < steps.size(); ++i) {
    if (auto* address = dyn_cast<GetElementPtrInst>(steps[i])) {
      steps.insert(address->getPointerOperand());
    } else if (auto* phi = dyn_cast<PHINode>(steps[i])) {
      steps.insert_range(phi->incoming_values());
    } else if (std::exchange(base, steps[i]) != nullptr) {
      return nullptr;
    }
  }
  const auto* load = dyn_cast_or_null<LoadInst>(base);
  const bool is_argument = load != nullptr && load->getParent()->isEntryBlock() &&
                           offset_from(load->getPointerOperand(), *load->getFunction()->getArg(kArguments));
  return is_argument || isa_and_nonnull<Argument, GlobalVariable>(base) ? base : nullptr;
}

/// The low 32 bits of `value` as a sum of the rest and a constant.
std::pair<Value*, APInt> split_constant(IRBuilderBase& builder, Value* value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 10;
  const auto split = [&](Value* part) { return split_constant(builder, part, depth + 1); };
  Value* a = nullptr;
  Value* b = nullptr;
  const APInt* constant = nullptr;
  std::pair<Value*, APInt> sum{nullptr, APInt(32, 0)};
  auto& [rest, term] = sum;
  if (match(value, m_APInt(constant))) return {builder.getInt32(0), constant->trunc(32)};
  if (depth == kMaxDepth) return {builder.CreateTrunc(value, builder.getInt32Ty()), term};
  if (is_extension(value) || isa<TruncInst>(value)) {
    sum = split(cast<User>(value)->getOperand(0));
  } else if (match(value, m_Add(m_Value(a), m_Value(b)))) {
    sum = split(a);
    const auto [right, more] = split(b);
    if (!match(right, m_Zero())) rest = builder.CreateAdd(rest, right);
    term += more;
  } else if (match(value, m_CombineOr(m_Mul(m_Value(a), m_APInt(constant)), m_Shl(m_Value(a), m_APInt(constant))))) {
    const APInt factor = isa<MulOperator>(value) ? constant->trunc(32) : APInt(32, 1).shl(*constant);
    sum = split(a);
    sum = {builder.CreateMul(rest, builder.getInt(factor)), term * factor};
  }
  if (term.isZero()) rest = builder.CreateTrunc(value, builder.getInt32Ty());
  return sum;
}

}  // namespace

bool rebase_accesses(Function& item, bool small_global_memory) {
  mark_small_indices(item, small_global_memory);
  SmallVector<std::pair<Instruction*, Value*>> chosen;
  {
    const ControlStructure structure(item);
    const Shapes shapes(structure, Tile{.width = 2});
    for (Instruction& access : instructions(item)) {
      Value* pointer = getLoadStorePointerOperand(&access);
      if (pointer == nullptr || !shapes.of(pointer).varying() || !is_linear_in_low_bits(pointer, shapes)) continue;
      Value* base = small_global_memory || space_of(*pointer) == AddressSpace::kLocal ? base_of(pointer) : nullptr;
      if (base != nullptr) chosen.emplace_back(&access, base);
    }
  }
  forget_small_indices(item);

  Offsets offsets;
  for (const auto& [access, base] : chosen) {
    Use& pointer = access->getOperandUse(isa<StoreInst>(access) ? 1 : 0);
    IRBuilder<> builder(access);
    Value* offset = offsets.of(pointer);
    if (const auto [far, near] = split_constant(builder, offset); near.abs().ule(kNear))
      offset = builder.CreateNSWAdd(far, builder.getInt(near));
    pointer.set(builder.CreateInBoundsPtrAdd(base, builder.CreateSExt(offset, builder.getInt64Ty())));
  }
  return !chosen.empty();
}

}  // namespace weft::compiler
