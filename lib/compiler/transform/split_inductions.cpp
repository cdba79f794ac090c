// Assumes: an item function.
// Leaves: in loops with a barrier, no counter that starts at a varying value and grows by a uniform one. Such a counter
// would be kept for each work-item across the barrier, and come back with its stride forgotten.
#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Whether `value` is `counter` plus uniform amounts.
bool is_advance(const Value* value, const PHINode& counter, const Shapes& shapes) {
  if (value == &counter) return true;
  const auto* step = dyn_cast<Instruction>(value);
  return step != nullptr &&
         is_contained<unsigned>({Instruction::Add, Instruction::Sub, Instruction::GetElementPtr}, step->getOpcode()) &&
         all_of(drop_begin(step->operands()), [&](const Value* amount) { return shapes.of(amount).uniform(); }) &&
         is_advance(step->getOperand(0), counter, shapes);
}

/// Repeats the steps from `counter` to `value` on `offset`.
Value* advance(IRBuilderBase& builder, Value* value, const PHINode& counter, Value* offset) {
  if (value == &counter) return offset;
  auto* step = cast<Instruction>(value);
  offset = advance(builder, step->getOperand(0), counter, offset);
  if (auto* binary = dyn_cast<BinaryOperator>(step)) {
    return builder.CreateBinOp(binary->getOpcode(), offset, step->getOperand(1));
  }
  return builder.CreateAdd(offset, emitGEPOffset(&builder, step->getDataLayout(), step, true));
}

void split(PHINode& counter, const Loop& loop) {
  Value* start = counter.getIncomingValueForBlock(loop.getLoopPreheader());
  IRBuilder<> builder(&counter);
  const bool is_pointer = counter.getType()->isPointerTy();
  PHINode* offset = builder.CreatePHI(is_pointer ? builder.getInt64Ty() : counter.getType(), 2);
  offset->addIncoming(Constant::getNullValue(offset->getType()), loop.getLoopPreheader());
  builder.SetInsertPoint(loop.getLoopLatch()->getTerminator());
  offset->addIncoming(advance(builder, counter.getIncomingValueForBlock(loop.getLoopLatch()), counter, offset),
                      loop.getLoopLatch());
  builder.SetInsertPoint(loop.getHeader()->getFirstInsertionPt());
  counter.replaceAllUsesWith(is_pointer ? builder.CreatePtrAdd(start, offset) : builder.CreateAdd(start, offset));
}

}  // namespace

void split_inductions(Function& function) {
  const SmallVector<CallInst*> barriers = find_primitives(function, Primitive::kBarrier);
  if (barriers.empty()) return;
  const ControlStructure structure(function);
  const Shapes shapes(structure, std::nullopt);
  SmallVector<std::pair<PHINode*, const Loop*>> counters;
  for (const Loop* loop : structure.loops().getLoopsInPreorder()) {
    if (none_of(barriers, [&](const CallInst* barrier) { return loop->contains(barrier); })) continue;
    for (PHINode& phi : loop->getHeader()->phis()) {
      if (phi.getType()->isIntOrPtrTy() && !shapes.of(&phi).uniform() &&
          is_advance(phi.getIncomingValueForBlock(loop->getLoopLatch()), phi, shapes)) {
        counters.emplace_back(&phi, loop);
      }
    }
  }
  for (const auto& [counter, loop] : counters) split(*counter, *loop);
  for (const auto& [counter, loop] : counters) counter->eraseFromParent();
}

}  // namespace weft::compiler
