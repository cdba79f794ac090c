// Assumes: InstCombine will not run again, as it would take the constants back into the loop.
// Leaves: in a loop, no sum or exclusive-or of integer vectors that has two invariant terms, however it is bracketed.
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/vectorize/sums.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

void hoist_terms(const BracketedSum& sum, const Loop& loop) {
  if (any_of(sum.brackets, [&](const Instruction* bracket) { return loop.hasLoopInvariantOperands(bracket); })) return;
  auto invariant = filter_to_vector(sum.terms, [&](const Use* term) { return loop.isLoopInvariant(*term); });
  if (invariant.size() < 2) return;
  for (Instruction* bracket : sum.brackets) bracket->dropPoisonGeneratingFlags();
  const Instruction::BinaryOps operation = cast<BinaryOperator>(sum.brackets.front())->getOpcode();
  IRBuilder<> builder(loop.getLoopPredecessor()->getTerminator());
  Use& kept = *invariant.pop_back_val();
  for (const Use* term : invariant) {
    kept.set(builder.CreateBinOp(operation, kept, *term));
    auto* bracket = cast<Instruction>(term->getUser());
    replace_and_erase(*bracket, bracket->getOperand(1 - term->getOperandNo()));
  }
}

}  // namespace

void hoist_sums(Function& function) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  for (BasicBlock& block : function) {
    const Loop* loop = loops.getLoopFor(&block);
    if (loop == nullptr || loop->getLoopPredecessor() == nullptr) continue;
    for (Instruction& instruction : make_early_inc_range(block)) {
      if (const auto sum = whole_sum(instruction)) hoist_terms(*sum, *loop);
    }
  }
}

}  // namespace weft::compiler
