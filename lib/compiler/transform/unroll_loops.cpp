// Assumes: rotated loops.
// Leaves: loops with a barrier as they are, since each copy of a barrier is another region to compile.
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

// Limits on the instructions of an unrolled loop.
constexpr std::uint64_t kShortLimit = 700;
constexpr std::uint64_t kPrivateArrayLimit = 4000;  // The array then lives in registers.
constexpr std::uint64_t kRequestedLimit = 12000;

constexpr std::uint64_t kShortTurns = 32;

bool indexes_private_array(const Instruction& instruction, const Loop& loop, ScalarEvolution& evolution) {
  auto* pointer = const_cast<Value*>(getLoadStorePointerOperand(&instruction));
  return pointer != nullptr && isa<AllocaInst>(getUnderlyingObject(pointer)) &&
         !evolution.isLoopInvariant(evolution.getSCEV(pointer), &loop);
}

bool should_unroll(const Loop& loop, std::uint64_t turns, ScalarEvolution& evolution) {
  const TransformationMode request = hasUnrollTransformation(&loop);
  if ((request & TM_Disable) != 0) return false;
  std::uint64_t size = 0;
  bool private_array = false;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& instruction : *block) {
      if (primitive_of(&instruction) == Primitive::kBarrier) return false;
      if (!isa<PHINode, CastInst, GetElementPtrInst, BranchInst>(instruction)) ++size;
      private_array = private_array || indexes_private_array(instruction, loop, evolution);
    }
  }
  if (request == TM_ForcedByUser) return size * turns <= kRequestedLimit;
  if (private_array) return size * turns <= (loop.isInnermost() ? kPrivateArrayLimit : kShortLimit);
  return turns == 1 || (loop.isInnermost() && turns <= kShortTurns && size * turns <= kShortLimit);
}

}  // namespace

bool unroll_loops(Function& function, const Machine& machine) {
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  if (loops.empty()) return false;
  AssumptionCache assumptions(function);
  const TargetLibraryInfoImpl library_facts(function.getParent()->getTargetTriple());
  TargetLibraryInfo library(library_facts, &function);
  ScalarEvolution evolution(function, library, assumptions, dominators, loops);
  OptimizationRemarkEmitter remarks(&function, nullptr);
  for (Loop* loop : SmallVector<Loop*>(loops.begin(), loops.end())) {
    simplifyLoop(loop, &dominators, &loops, &evolution, &assumptions, nullptr, false);
  }
  for (Loop* loop : loops) formLCSSARecursively(*loop, dominators, &loops, &evolution);

  bool changed = false;
  const SmallVector<Loop*> outer_first = loops.getLoopsInPreorder();
  for (Loop* loop : reverse(outer_first)) {
    // With an early exit, the number of turns is only a limit.
    const BasicBlock* latch = loop->getLoopLatch();
    if (latch == nullptr || !loop->isLoopExiting(latch)) continue;
    const unsigned turns = evolution.getSmallConstantTripCount(loop, latch);
    if (turns == 0 || !should_unroll(*loop, turns, evolution)) continue;
    changed |= UnrollLoop(loop, {.Count = turns}, &loops, &evolution, &dominators, &assumptions, &machine.costs(),
                          &remarks, true) != LoopUnrollResult::Unmodified;
  }
  return changed;
}

}  // namespace weft::compiler
