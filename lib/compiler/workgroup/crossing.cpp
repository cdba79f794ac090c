#include "lib/compiler/workgroup/crossing.h"

#include <llvm/ADT/BitVector.h>
#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

namespace weft::compiler {
using namespace llvm;

namespace {

/// The most instructions that one value is recomputed with.
constexpr unsigned kRecomputeLimit = 16;

bool is_cheap(const Instruction& instruction) {
  if (isa<LoadInst>(instruction)) {
    return instruction.hasMetadata(LLVMContext::MD_invariant_load) && isSafeToSpeculativelyExecute(&instruction);
  }
  const bool integer =
      instruction.getType()->isIntOrPtrTy() &&
      isa<BinaryOperator, CastInst, ICmpInst, SelectInst, GetElementPtrInst, FreezeInst, MinMaxIntrinsic>(instruction);
  return integer && isSafeToSpeculativelyExecute(&instruction);
}

/// The values to compute again from ids, arguments and, if they vary, uniform values. That costs less than a store
/// and a load, and keeps their strides in sight.
DenseMap<const Instruction*, unsigned> find_recomputable(const ControlStructure& structure, const Shapes& shapes) {
  DenseMap<const Instruction*, unsigned> costs;
  for (const BasicBlock* block : structure.blocks()) {
    for (const Instruction& instruction : *block) {
      if (!is_cheap(instruction)) continue;
      unsigned cost = isa<CastInst, LoadInst>(instruction) ? 0 : 1;
      for (const Value* operand : instruction.operands()) {
        const auto* source = dyn_cast<Instruction>(operand);
        if (source == nullptr || (shapes.of(source).uniform() && !shapes.of(&instruction).uniform())) continue;
        cost += costs.lookup_or(source, kRecomputeLimit + 1);
      }
      if (cost <= kRecomputeLimit) costs[&instruction] = cost;
    }
  }
  return costs;
}

/// Gives a phi and its incoming values one slot where possible, so that going round a loop copies nothing.
void assign_slots(Crossing& crossing, const ControlStructure& structure, const Shapes& shapes) {
  EquivalenceClasses<const Value*> webs;
  for (const BasicBlock* block : structure.blocks()) {
    for (const PHINode& phi : block->phis()) {
      for (const Value* incoming : phi.incoming_values()) {
        if (isa<Instruction>(incoming)) webs.unionSets(&phi, incoming);
      }
    }
  }
  MapVector<const Instruction*, BitVector> barriers_of;
  for (const auto [barrier, values] : enumerate(crossing.stored)) {
    for (const Instruction* value : values)
      barriers_of.try_emplace(value, crossing.stored.size()).first->second.set(barrier);
  }

  DenseMap<const Value*, SmallVector<unsigned, 1>> slots_of_web;
  SmallVector<BitVector> taken;
  for (const auto& [value, barriers] : barriers_of) {
    const bool shared = shapes.of(value).uniform();
    SmallVector<unsigned, 1>& candidates = slots_of_web[webs.getOrInsertLeaderValue(value)];
    const auto* slot = find_if(candidates, [&](unsigned candidate) {
      return crossing.slots[candidate].shared == shared && !taken[candidate].anyCommon(barriers);
    });
    if (slot == candidates.end()) {
      slot = &candidates.emplace_back(crossing.slots.size());
      crossing.slots.push_back({value->getType(), shared});
      taken.emplace_back();
    }
    taken[*slot] |= barriers;
    crossing.slot_of[value] = *slot;
  }
}

}  // namespace

SmallPtrSet<const BasicBlock*, 16> live_in_blocks(const Instruction& value) {
  SmallVector<const BasicBlock*> pending;
  for (const Use& use : value.uses()) {
    const auto* phi = dyn_cast<PHINode>(use.getUser());
    pending.push_back(phi != nullptr ? phi->getIncomingBlock(use) : cast<Instruction>(use.getUser())->getParent());
  }
  SmallPtrSet<const BasicBlock*, 16> live;
  while (!pending.empty()) {
    const BasicBlock* block = pending.pop_back_val();
    if (block != value.getParent() && live.insert(block).second) append_range(pending, predecessors(block));
  }
  return live;
}

Crossing plan_crossing(ArrayRef<BasicBlock*> barriers, const ControlStructure& structure, const Shapes& shapes) {
  Crossing crossing;
  crossing.live.resize(barriers.size());
  crossing.stored.resize(barriers.size());
  for (BasicBlock* block : structure.blocks()) {
    for (Instruction& instruction : *block) {
      const auto live = live_in_blocks(instruction);
      if (live.empty()) continue;
      for (const auto [index, barrier] : enumerate(barriers)) {
        if (live.contains(barrier)) crossing.live[index].push_back(&instruction);
      }
    }
  }

  const auto recomputable = find_recomputable(structure, shapes);
  for (auto [live, stored] : zip(crossing.live, crossing.stored)) {
    SmallSetVector<Instruction*, 16> needed(live.begin(), live.end());
    for (unsigned i = 0; i < needed.size(); ++i) {
      if (!recomputable.contains(needed[i])) {
        stored.insert(needed[i]);
        continue;
      }
      for (Value* operand : needed[i]->operands()) {
        if (auto* source = dyn_cast<Instruction>(operand)) needed.insert(source);
      }
    }
  }
  assign_slots(crossing, structure, shapes);
  return crossing;
}

}  // namespace weft::compiler
