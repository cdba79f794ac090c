// Assumes: all calls are inlined.
// Leaves: no private object that is only ever a copy of constant data, such as a table with an initialiser or a
// structure passed by value. Each work-item would otherwise make its own.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

struct Uses {
  SmallVector<MemCpyInst*, 1> writes;
  SmallVector<Instruction*, 2> lifetimes;
};

/// False if the object is written by anything but block copies, or escapes.
bool collect(Value& pointer, Uses& uses) {
  return all_of(pointer.uses(), [&](Use& use) {
    auto* user = cast<Instruction>(use.getUser());
    if (isa<GetElementPtrInst, AddrSpaceCastInst>(user)) return collect(*user, uses);
    if (user->isLifetimeStartOrEnd()) {
      uses.lifetimes.push_back(user);
      return true;
    }
    auto* copy = dyn_cast<MemCpyInst>(user);
    if (copy != nullptr && &use == &copy->getRawDestUse()) uses.writes.push_back(copy);
    return copy != nullptr || isa<LoadInst>(user);
  });
}

/// The constant data that `copy` reads, as a pointer that is valid from the function's start.
Value* constant_source(MemCpyInst& copy, IRBuilderBase& builder) {
  const auto* variable = dyn_cast<GlobalVariable>(getUnderlyingObject(copy.getRawSource()));
  if (variable != nullptr && variable->isConstant() && isa<Constant>(copy.getRawSource())) return copy.getRawSource();
  Argument& arguments = *copy.getFunction()->getArg(kArguments);
  const std::optional<std::uint64_t> offset = offset_from(copy.getRawSource(), arguments);
  return offset ? builder.CreateInBoundsPtrAdd(&arguments, builder.getInt64(*offset)) : nullptr;
}

bool forward(AllocaInst& object) {
  Uses uses;
  if (!collect(object, uses) || uses.writes.size() != 1) return false;
  MemCpyInst& copy = *uses.writes.front();
  const auto* length = dyn_cast<ConstantInt>(copy.getLength());
  if (copy.getDest() != &object || length == nullptr ||
      object.getAllocationSize(object.getDataLayout()) != TypeSize::getFixed(length->getZExtValue()) ||
      copy.getSourceAlign().valueOrOne() < object.getAlign()) {
    return false;
  }
  IRBuilder<> builder(&object);
  Value* source = constant_source(copy, builder);
  if (source == nullptr) return false;
  copy.eraseFromParent();
  for (Instruction* marker : uses.lifetimes) marker->eraseFromParent();
  replace_and_erase(object, builder.CreateAddrSpaceCast(source, object.getType()));
  return true;
}

}  // namespace

void forward_constant_copies(Function& function) {
  for (bool changed = true; changed;) {
    changed = false;
    const auto objects = make_filter_range(make_pointer_range(function.getEntryBlock()), IsaPred<AllocaInst>);
    for (Instruction* object : to_vector(objects)) changed |= forward(*cast<AllocaInst>(object));
  }
}

}  // namespace weft::compiler
