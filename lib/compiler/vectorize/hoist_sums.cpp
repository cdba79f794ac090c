// Assumes: InstCombine will not run again, as it would take the constants back into the loop.
// Leaves: in a loop, no sum or exclusive-or of integer vectors that has two invariant terms, however it is bracketed.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

bool is_sum(const Instruction& instruction) {
  return instruction.getType()->isVectorTy() && instruction.getType()->getScalarSizeInBits() > 1 &&
         (instruction.getOpcode() == Instruction::Add || instruction.getOpcode() == Instruction::Xor);
}

/// Whether `value` is only a bracket in a larger sum.
bool is_bracket(const Value* value) {
  const auto* sum = dyn_cast<Instruction>(value);
  return sum != nullptr && is_sum(*sum) && sum->hasOneUse() && sum->user_back()->getOpcode() == sum->getOpcode() &&
         sum->user_back()->getParent() == sum->getParent();
}

void hoist_terms(BinaryOperator& root, const Loop& loop) {
  SmallVector<Instruction*> brackets{&root};
  SmallVector<Use*> invariant;
  for (unsigned i = 0; i < brackets.size(); ++i) {
    if (loop.hasLoopInvariantOperands(brackets[i])) return;
    for (Use& term : brackets[i]->operands()) {
      if (loop.isLoopInvariant(term)) invariant.push_back(&term);
      if (is_bracket(term)) brackets.push_back(cast<Instruction>(term));
    }
  }
  if (invariant.size() < 2) return;
  for (Instruction* bracket : brackets) bracket->dropPoisonGeneratingFlags();
  IRBuilder<> builder(loop.getLoopPredecessor()->getTerminator());
  Use& kept = *invariant.pop_back_val();
  for (const Use* term : invariant) {
    kept.set(builder.CreateBinOp(root.getOpcode(), kept, *term));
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
      if (is_sum(instruction) && !is_bracket(&instruction)) hoist_terms(cast<BinaryOperator>(instruction), *loop);
    }
  }
}

}  // namespace weft::compiler
