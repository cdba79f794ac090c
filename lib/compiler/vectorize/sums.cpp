#include "lib/compiler/vectorize/sums.h"

namespace weft::compiler {
using namespace llvm;

namespace {

bool is_sum(const Instruction& instruction) {
  return instruction.getType()->isVectorTy() && instruction.getType()->getScalarSizeInBits() > 1 &&
         (instruction.getOpcode() == Instruction::Add || instruction.getOpcode() == Instruction::Xor);
}

bool is_bracket(const Value* value) {
  const auto* sum = dyn_cast<Instruction>(value);
  return sum != nullptr && is_sum(*sum) && sum->hasOneUse() && sum->user_back()->getOpcode() == sum->getOpcode() &&
         sum->user_back()->getParent() == sum->getParent();
}

}  // namespace

std::optional<BracketedSum> whole_sum(Instruction& root) {
  if (!is_sum(root) || is_bracket(&root)) return std::nullopt;
  BracketedSum sum{.brackets = {&root}};
  for (unsigned i = 0; i < sum.brackets.size(); ++i) {
    for (Use& operand : sum.brackets[i]->operands()) {
      if (is_bracket(operand)) {
        sum.brackets.push_back(cast<Instruction>(operand));
      } else {
        sum.terms.push_back(&operand);
      }
    }
  }
  return sum;
}

}  // namespace weft::compiler
