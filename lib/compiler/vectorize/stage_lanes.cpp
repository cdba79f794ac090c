// Assumes: no more of LLVM's passes over the IR, which would forward the stores.
// Leaves: no vector of bytes that is taken apart lane by lane to address stores, as in a histogram. It is stored, and
// each lane loaded. LLVM would extract all lanes at once, and spill them. Wider lanes, and the indices of mere loads,
// are faster extracted.
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr unsigned kFewestLanes = 8;

bool addresses_a_store(const Value* value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 3;
  return any_of(value->users(), [&](const User* user) {
    if (const auto* store = dyn_cast<StoreInst>(user)) return store->getPointerOperand() == value;
    return depth < kMaxDepth && isa<CastInst, GetElementPtrInst>(user) && addresses_a_store(user, depth + 1);
  });
}

/// The vector of bytes from which `instruction` takes a known lane for the address of a store; else null.
Value* taken_apart(Instruction& instruction) {
  auto* lane = dyn_cast<ExtractElementInst>(&instruction);
  if (lane == nullptr || !lane->getType()->isIntegerTy(8)) return nullptr;
  const auto* index = dyn_cast<ConstantInt>(lane->getIndexOperand());
  const bool exists = index != nullptr && index->getValue().ult(length_of(lane->getVectorOperandType()));
  return exists && addresses_a_store(lane) ? lane->getVectorOperand() : nullptr;
}

class Stager {
 public:
  explicit Stager(Function& function) : entry_(function.getEntryBlock()) {}

  void run(BasicBlock& block) {
    DenseMap<const Value*, Staged> vectors;
    for (Instruction& instruction : block) {
      if (const Value* vector = taken_apart(instruction)) ++vectors[vector].lanes_left;
    }
    for (Instruction& lane : make_early_inc_range(block)) {
      Value* vector = taken_apart(lane);
      if (vector == nullptr) continue;
      auto& [lanes_left, slot] = vectors[vector];
      IRBuilder<> builder(&lane);
      if (slot == nullptr) {
        if (lanes_left < kFewestLanes) continue;
        slot = free_slot(vector->getType());
        // Volatile, or the back end would forward it too.
        builder.CreateAlignedStore(vector, slot, slot->getAlign(), /*isVolatile=*/true);
      }
      Value* address = builder.CreateConstGEP1_64(lane.getType(), slot, constant_operand(lane, 1));
      replace_and_erase(lane, builder.CreateLoad(lane.getType(), address));
      if (--lanes_left == 0) free_[vector->getType()].push_back(slot);
    }
  }

 private:
  struct Staged {
    unsigned lanes_left = 0;
    AllocaInst* slot = nullptr;
  };

  AllocaInst* free_slot(Type* type) {
    if (!free_[type].empty()) return free_[type].pop_back_val();
    return IRBuilder<>(&entry_, entry_.begin()).CreateAlloca(type);
  }

  BasicBlock& entry_;
  DenseMap<const Type*, SmallVector<AllocaInst*>> free_;
};

}  // namespace

void stage_lanes(Function& function) {
  Stager stager(function);
  for (BasicBlock& block : function) stager.run(block);
}

}  // namespace weft::compiler
