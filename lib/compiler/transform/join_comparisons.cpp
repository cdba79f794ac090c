// Assumes: the vectors that are still whole stay so.
// Leaves: no `a.s0 == b.s0 || a.s1 == b.s1 || ...` over all components of a long vector, nor the same with `&&`, with
// another comparison or with one scalar `b`. It is a comparison of the vectors, and a test of the resulting bits.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// Fewer bits make no element of a vector.
constexpr unsigned kFewestComponents = 8;
constexpr unsigned kMostComponents = 16;

/// The terms of a chain of `||` or of `&&`, in order. It gives up after more than a vector has components.
SmallVector<Value*> terms_of(Value* chain, bool is_or) {
  SmallVector<Value*> terms{chain};
  for (unsigned i = 0; i < terms.size() && terms.size() <= kMostComponents;) {
    Value* left = nullptr;
    Value* right = nullptr;
    if (is_or ? match(terms[i], m_LogicalOr(m_Value(left), m_Value(right)))
              : match(terms[i], m_LogicalAnd(m_Value(left), m_Value(right)))) {
      terms[i] = left;
      terms.insert(terms.begin() + i + 1, right);
    } else {
      ++i;
    }
  }
  return terms;
}

/// The scalar that all comparisons have on one side, or the vector whose components they have there in order.
Value* common_operand(ArrayRef<Value*> comparisons, unsigned side) {
  const auto operands = map_range(comparisons, [&](Value* term) { return cast<CmpInst>(term)->getOperand(side); });
  if (all_equal(operands)) return *operands.begin();
  Value* vector = nullptr;
  const bool in_order =
      match(*operands.begin(), m_ExtractElt(m_Value(vector), m_Value())) &&
      length_of(vector->getType()) == comparisons.size() && all_of(enumerate(operands), [&](const auto& operand) {
        return match(operand.value(), m_ExtractElt(m_Specific(vector), m_SpecificInt(operand.index())));
      });
  return in_order ? vector : nullptr;
}

Value* join(Instruction& chain) {
  const bool is_or = match(&chain, m_LogicalOr());
  const SmallVector<Value*> terms = terms_of(&chain, is_or);
  const auto* first = dyn_cast<CmpInst>(terms.front());
  const auto is_alike = [&](const Value* term) {
    return isa<CmpInst>(term) && cast<CmpInst>(term)->getPredicate() == first->getPredicate();
  };
  if (terms.size() != kFewestComponents && terms.size() != kMostComponents) return nullptr;
  if (first == nullptr || !all_of(terms, is_alike)) return nullptr;
  std::array sides{common_operand(terms, 0), common_operand(terms, 1)};
  if (is_contained(sides, nullptr)) return nullptr;

  IRBuilder<> builder(&chain);
  for (Value*& side : sides) {
    if (!side->getType()->isVectorTy()) side = builder.CreateVectorSplat(terms.size(), side);
  }
  // The chain may have stopped before an undefined component.
  Value* results = builder.CreateFreeze(builder.CreateCmp(first->getPredicate(), sides[0], sides[1]));
  Value* bits = builder.CreateBitCast(results, builder.getIntNTy(terms.size()));
  return is_or ? builder.CreateIsNotNull(bits) : builder.CreateIsNull(builder.CreateNot(bits));
}

}  // namespace

void join_comparisons(Function& function) {
  SmallVector<WeakTrackingVH> replaced;
  for (Instruction& chain : instructions(function)) {
    if (!chain.getType()->isIntegerTy(1) || !match(&chain, m_LogicalOp())) continue;
    if (Value* joined = join(chain)) {
      chain.replaceAllUsesWith(joined);
      replaced.emplace_back(&chain);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace weft::compiler
