#include "lib/compiler/vectorize/hoist.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/PatternMatch.h>

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

Hoister::Hoister(Function& region) {
  BasicBlock* first = &region.getEntryBlock();
  for (const BasicBlock* block = first; block != nullptr;) {
    const auto effect =
        find_if(*block, [](const Instruction& instruction) { return instruction.mayHaveSideEffects(); });
    early_.insert_range(
        make_pointer_range(make_range(block->getFirstNonPHIIt(), effect == block->end() ? std::prev(effect) : effect)));
    const BasicBlock* next = effect == block->end() ? block->getSingleSuccessor() : nullptr;
    block = next != nullptr && next->getSinglePredecessor() != nullptr ? next : nullptr;
  }
  point_ = BranchInst::Create(first, BasicBlock::Create(region.getContext(), "checks", &region, first));
}

bool Hoister::can_hoist(const Value* value) {
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || hoisted_.contains(instruction)) return true;
  if (const auto found = known_.find(instruction); found != known_.end()) return found->second;
  const bool never_zero = match(instruction, m_UDiv(m_Value(), m_UMax(m_Value(), m_One())));
  const bool pure =
      never_zero || (isSafeToSpeculativelyExecute(instruction) &&
                     (!instruction->mayReadFromMemory() || instruction->hasMetadata(LLVMContext::MD_invariant_load)));
  const bool result = !isa<PHINode>(instruction) && (pure || early_.contains(instruction)) &&
                      all_of(instruction->operands(), [&](const Value* operand) { return can_hoist(operand); });
  return known_[instruction] = result;
}

void Hoister::hoist(Value* value) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || !hoisted_.insert(instruction).second) return;
  for (Value* operand : instruction->operands()) hoist(operand);
  instruction->moveBefore(point_->getIterator());
}

void Hoister::require(Value* condition, BasicBlock* otherwise) {
  BasicBlock* block = point_->getParent();
  BasicBlock* rest = block->splitBasicBlock(point_, "checks");
  block->getTerminator()->eraseFromParent();
  IRBuilder<>(block).CreateCondBr(condition, rest, otherwise,
                                  MDBuilder(block->getContext()).createLikelyBranchWeights());
}

}  // namespace weft::compiler
