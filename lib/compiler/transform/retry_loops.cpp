// Assumes: an item function with its variables in registers.
// Leaves: each loop that only repeats a compare-exchange until nobody interferes, such as an atomic sum of floats, as a
// call. Such a loop waits for nobody, so the rest of its region can be vectorized, and the lanes make the call in turn.
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/CodeExtractor.h>

#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr StringLiteral kRetryLoop = "weft.retry_loop";

/// The loop's only effect, if that is a compare-exchange of one address at every turn.
AtomicCmpXchgInst* only_exchange(const Loop& loop, const DominatorTree& dominators) {
  AtomicCmpXchgInst* exchange = nullptr;
  for (BasicBlock* block : loop.blocks()) {
    for (Instruction& instruction : *block) {
      if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)) return nullptr;
      if (!instruction.mayHaveSideEffects() || isa<LoadInst>(instruction)) continue;
      if (exchange != nullptr || !isa<AtomicCmpXchgInst>(instruction)) return nullptr;
      exchange = cast<AtomicCmpXchgInst>(&instruction);
    }
  }
  return exchange != nullptr && dominators.dominates(exchange->getParent(), loop.getLoopLatch()) ? exchange : nullptr;
}

Value* bits_of(Value* value) { return isa<BitCastInst>(value) ? bits_of(cast<User>(value)->getOperand(0)) : value; }

bool is_found_by(Value* value, const AtomicCmpXchgInst& exchange) {
  return match(bits_of(value), m_ExtractValue<0>(m_Specific(&exchange)));
}

/// Whether, from the second turn on, `value` is what the loop last saw at the exchange's address.
bool is_last_seen(Value* value, const AtomicCmpXchgInst& exchange, const Loop& loop) {
  value = bits_of(value);
  if (auto* phi = dyn_cast<PHINode>(value); phi != nullptr && phi->getParent() == loop.getHeader()) {
    value = bits_of(phi->getIncomingValueForBlock(loop.getLoopLatch()));
  }
  // C11 leaves the expected value alone on success, and then the loop ends.
  Value* on_failure = nullptr;
  if (match(value, m_Select(m_ExtractValue<1>(m_Specific(&exchange)), m_Value(), m_Value(on_failure)))) {
    value = on_failure;
  }
  const auto* load = dyn_cast<LoadInst>(value);
  return is_found_by(value, exchange) ||
         (load != nullptr && loop.contains(load) &&
          load->getPointerOperand()->stripPointerCasts() == exchange.getPointerOperand()->stripPointerCasts());
}

/// The value that `condition` has when the exchange succeeds, if that alone decides it.
std::optional<bool> on_success(Value* condition, AtomicCmpXchgInst& exchange) {
  Value* a = nullptr;
  Value* b = nullptr;
  CmpPredicate predicate;
  if (match(condition, m_ExtractValue<1>(m_Specific(&exchange)))) return true;
  if (match(condition, m_Not(m_Value(a)))) {
    const std::optional<bool> inner = on_success(a, exchange);
    return inner ? std::optional(!*inner) : std::nullopt;
  }
  if (!match(condition, m_Cmp(predicate, m_Value(a), m_Value(b)))) return std::nullopt;
  if (!is_found_by(a, exchange)) std::swap(a, b);
  if (!is_found_by(a, exchange) || bits_of(b) != bits_of(exchange.getCompareOperand()) ||
      !CmpInst::isEquality(predicate)) {
    return std::nullopt;
  }
  return is_contained({CmpInst::ICMP_EQ, CmpInst::FCMP_OEQ, CmpInst::FCMP_UEQ}, CmpInst::Predicate(predicate));
}

bool only_retries(const Loop& loop, const DominatorTree& dominators) {
  if (!loop.isInnermost() || loop.getLoopLatch() == nullptr) return false;
  AtomicCmpXchgInst* exchange = only_exchange(loop, dominators);
  if (exchange == nullptr || !is_last_seen(exchange->getCompareOperand(), *exchange, loop)) return false;
  return any_of(loop.blocks(), [&](BasicBlock* block) {
    Value* condition = branch_condition(*block);
    const std::optional<bool> outcome = condition != nullptr ? on_success(condition, *exchange) : std::nullopt;
    return outcome && isa<BranchInst>(block->getTerminator()) && dominators.dominates(block, loop.getLoopLatch()) &&
           !loop.contains(block->getTerminator()->getSuccessor(*outcome ? 0 : 1));
  });
}

}  // namespace

void outline_retry_loops(Function& item) {
  if (none_of(instructions(item), IsaPred<AtomicCmpXchgInst>)) return;
  SmallVector<SmallVector<BasicBlock*>> chosen;
  {
    const DominatorTree dominators(item);
    const LoopInfo loops(dominators);
    for (const Loop* loop : loops.getLoopsInPreorder()) {
      if (only_retries(*loop, dominators)) chosen.emplace_back(loop->getBlocks());
    }
  }
  for (const SmallVector<BasicBlock*>& blocks : chosen) {
    const CodeExtractorAnalysisCache cache(item);
    if (Function* outlined = CodeExtractor(blocks).extractCodeRegion(cache)) outlined->addFnAttr(kRetryLoop);
  }
}

void inline_retry_loops(Function& function) {
  const auto calls = to_vector(make_filter_range(make_pointer_range(instructions(function)), [](Instruction* call) {
    return isa<CallInst>(call) && cast<CallInst>(call)->hasFnAttr(kRetryLoop);
  }));
  for (Instruction* call : calls) {
    InlineFunctionInfo info;
    InlineFunction(cast<CallInst>(*call), info, false, nullptr, false);
  }
}

}  // namespace weft::compiler
