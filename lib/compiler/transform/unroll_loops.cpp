// Assumes: rotated loops.
// Leaves: loops with a barrier as they are, since each copy of a barrier is another region to compile.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>
#include <llvm/Transforms/Utils/UnrollLoop.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

// Limits on the instructions of an unrolled loop.
constexpr std::uint64_t kArithmeticLimit = 160;
constexpr std::uint64_t kShortLimit = 700;
constexpr std::uint64_t kPrivateArrayLimit = 4000;  // The array then lives in registers.
constexpr std::uint64_t kRequestedLimit = 12000;

constexpr std::uint64_t kShortTurns = 32;

/// Addresses count for nothing once an optimiser has made them constant offsets, so accesses have a limit of their own.
constexpr std::uint64_t kShortAccesses = 200;

bool indexes_private_array(const Instruction& instruction, const Loop& loop, ScalarEvolution& evolution) {
  auto* pointer = const_cast<Value*>(getLoadStorePointerOperand(&instruction));
  return pointer != nullptr && isa<AllocaInst>(getUnderlyingObject(pointer)) &&
         !evolution.isLoopInvariant(evolution.getSCEV(pointer), &loop);
}

bool is_rare(const BasicBlock* block, const Loop& loop, const DominatorTree& dominators) {
  for (const DomTreeNode* node = dominators.getNode(block); node->getBlock() != loop.getHeader();
       node = node->getIDom()) {
    if (is_unlikely(*node->getBlock())) return true;
  }
  return false;
}

bool should_unroll(const Loop& loop, std::uint64_t turns, ScalarEvolution& evolution, const DominatorTree& dominators) {
  const TransformationMode request = hasUnrollTransformation(&loop);
  if ((request & TM_Disable) != 0) return false;
  std::uint64_t size = 0;
  bool private_array = false;
  std::uint64_t accesses = 0;
  for (const BasicBlock* block : loop.blocks()) {
    const bool counts = !is_rare(block, loop, dominators);
    for (const Instruction& instruction : *block) {
      if (primitive_of(&instruction) == Primitive::kBarrier) return false;
      if (counts && !isa<PHINode, CastInst, GetElementPtrInst, BranchInst>(instruction)) ++size;
      if (counts && instruction.mayReadOrWriteMemory()) ++accesses;
      private_array = private_array || indexes_private_array(instruction, loop, evolution);
    }
  }
  if (request == TM_ForcedByUser) return size * turns <= kRequestedLimit;
  if (private_array) return size * turns <= (loop.isInnermost() ? kPrivateArrayLimit : kShortLimit);
  // Without addresses to fold, unrolling saves only the counter.
  const std::uint64_t limit = accesses != 0 ? kShortLimit : kArithmeticLimit;
  return turns == 1 ||
         (loop.isInnermost() && turns <= kShortTurns && size * turns <= limit && accesses * turns <= kShortAccesses);
}

/// What LLVM's unroller needs.
class Unroller {
 public:
  Unroller(Function& function, const Machine& machine)
      : machine_(machine),
        dominators_(function),
        loops_(dominators_),
        assumptions_(function),
        library_facts_(function.getParent()->getTargetTriple()),
        library_(library_facts_, &function),
        evolution_(function, library_, assumptions_, dominators_, loops_),
        remarks_(&function, nullptr) {
    for (Loop* loop : SmallVector<Loop*>(loops_.begin(), loops_.end())) {
      simplifyLoop(loop, &dominators_, &loops_, &evolution_, &assumptions_, nullptr, false);
    }
    for (Loop* loop : loops_) formLCSSARecursively(*loop, dominators_, &loops_, &evolution_);
  }

  const LoopInfo& loops() const { return loops_; }
  const DominatorTree& dominators() const { return dominators_; }
  ScalarEvolution& evolution() { return evolution_; }

  bool unroll(Loop& loop, const UnrollLoopOptions& options, Loop** remainder = nullptr) {
    return UnrollLoop(&loop, options, &loops_, &evolution_, &dominators_, &assumptions_, &machine_.costs(), &remarks_,
                      true, remainder) != LoopUnrollResult::Unmodified;
  }

 private:
  const Machine& machine_;
  DominatorTree dominators_;
  LoopInfo loops_;
  AssumptionCache assumptions_;
  TargetLibraryInfoImpl library_facts_;
  TargetLibraryInfo library_;
  ScalarEvolution evolution_;
  OptimizationRemarkEmitter remarks_;
};

/// Whether each turn of `loop` takes `access` to the next element.
bool walks(Instruction& access, const Loop& loop, ScalarEvolution& evolution) {
  Value* position = getLoadStorePointerOperand(&access);
  std::uint64_t step = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
  if (const auto* address = dyn_cast<GetElementPtrInst>(position);
      address != nullptr && address->getNumIndices() == 1 && isa<SExtInst>(address->getOperand(1)) &&
      address->getSourceElementType() == getLoadStoreType(&access)) {
    position = cast<Instruction>(address->getOperand(1))->getOperand(0);
    step = 1;
  }
  const auto* walk = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(position));
  return walk != nullptr && walk->getLoop() == &loop &&
         walk->getStepRecurrence(evolution) ==
             evolution.getConstant(evolution.getEffectiveSCEVType(position->getType()), step);
}

}  // namespace

bool unroll_loops(Function& function, const Machine& machine) {
  Unroller unroller(function, machine);
  bool changed = false;
  const SmallVector<Loop*> outer_first = unroller.loops().getLoopsInPreorder();
  for (Loop* loop : reverse(outer_first)) {
    // With an early exit, the number of turns is only a limit.
    const BasicBlock* latch = loop->getLoopLatch();
    if (latch == nullptr || !loop->isLoopExiting(latch)) continue;
    const unsigned turns = unroller.evolution().getSmallConstantTripCount(loop, latch);
    if (turns != 0 && should_unroll(*loop, turns, unroller.evolution(), unroller.dominators()))
      changed |= unroller.unroll(*loop, {.Count = turns});
  }
  return changed;
}

bool unroll_row_walks(Function& function, const Tile& tile, const Machine& machine) {
  constexpr unsigned kTurns = 4;
  constexpr std::size_t kMaxBody = 80;
  SmallVector<Instruction*> scattered;
  {
    const ControlStructure structure(function);
    const Shapes shapes(structure, tile);
    for (const Loop* loop : structure.loops().getLoopsInPreorder()) {
      if (loop->getNumBlocks() != 1 || loop->getHeader()->size() > kMaxBody || shapes.diverges(structure.node(loop)))
        continue;
      for (Instruction& access : *loop->getHeader()) {
        if (!isa<LoadInst>(access) || access.getType()->isVectorTy()) continue;
        const Shape shape = shapes.of(access.getOperand(0));
        if (shape.varying() || shape.step() > 16) scattered.push_back(&access);
      }
    }
  }
  if (scattered.empty()) return false;

  Unroller unroller(function, machine);
  SmallSetVector<Loop*, 4> chosen;
  for (Instruction* access : scattered) {
    Loop* loop = unroller.loops().getLoopFor(access->getParent());
    if (walks(*access, *loop, unroller.evolution())) chosen.insert(loop);
  }
  for (Loop* loop : chosen) {
    Loop* remainder = nullptr;
    addStringMetadataToLoop(loop, kUnrolledBy, kTurns);
    unroller.unroll(*loop, {.Count = kTurns, .Runtime = true, .AllowExpensiveTripCount = true}, &remainder);
    if (remainder != nullptr) addStringMetadataToLoop(remainder, kUnrolledBy, kTurns * kTurns);
  }
  return !chosen.empty();
}

}  // namespace weft::compiler
