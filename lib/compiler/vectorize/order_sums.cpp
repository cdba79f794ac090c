// Assumes: InstCombine will not run again, as it would add the constants last.
// Leaves: no short sum of integer vectors that would be ready sooner with its terms in another order. Hashes and
// random number generators are one long chain of such sums, each with one late term.
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/vectorize/cost_model.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/sums.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// All terms of a sum may have to stay in registers until the last has come.
constexpr unsigned kMostTerms = 8;

class SumOrderer {
 public:
  void run(BasicBlock& block) {
    for (Instruction& instruction : make_early_inc_range(block)) {
      time(instruction);
      if (instruction.getOpcode() != Instruction::Add || instruction.getType()->getScalarSizeInBits() < 32) continue;
      if (const auto sum = whole_sum(instruction); sum && sum->terms.size() > 2 && sum->terms.size() <= kMostTerms)
        order(*sum);
    }
  }

 private:
  /// In cycles from the block's start.
  double ready(const Value* value) const { return ready_.lookup(value); }

  void time(const Instruction& instruction) {
    double start = 0;
    for (const Value* operand : instruction.operands()) start = std::max(start, ready(operand));
    ready_[&instruction] = start + latency(instruction);
  }

  void order(const BracketedSum& sum) {
    Instruction& root = *sum.brackets.front();
    auto terms = map_to_vector(sum.terms, [](const Use* term) { return term->get(); });
    sort(terms, [&](const Value* a, const Value* b) { return ready(a) < ready(b); });
    double finish = ready(terms.front());
    for (const Value* term : drop_begin(terms)) finish = std::max(finish, ready(term)) + latency(root);
    if (finish >= ready(&root)) return;

    IRBuilder<> builder(&root);
    Value* total = terms.front();
    for (Value* term : drop_begin(terms)) {
      // The back end, too, would move a constant to the end.
      const bool has_constant = isa<Constant>(total) || isa<Constant>(term);
      total = builder.CreateAdd(total, term);
      if (has_constant) total = fenced(builder, total);
    }
    ready_[total] = finish;
    root.replaceAllUsesWith(total);
    for (Instruction* bracket : sum.brackets) {
      ready_.erase(bracket);
      bracket->eraseFromParent();
    }
  }

  DenseMap<const Value*, double> ready_;
};

}  // namespace

void order_sums(Function& function) {
  for (BasicBlock& block : function) SumOrderer().run(block);
}

}  // namespace weft::compiler
