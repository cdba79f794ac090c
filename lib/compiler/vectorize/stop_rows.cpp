// Assumes: a region whose work-items are run in rising order along the lane dimension.
// Leaves: a region that reports `kRowDone` if id tests guard all its effects, fail for this tile's last lane, and would
// fail for all later ones. A tree reduction then costs as much as its active work-items, not as its group.
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/vectorize/hoist.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

struct Bound {
  ICmpInst* test = nullptr;
  bool passes = true;  ///< The test's outcome for the work-items that have effects.
  RowStop stop = RowStop::kNone;

  bool operator==(const Bound&) const = default;
};

/// A part of `condition` that must be `outcome` for the whole to be, and that, once it is not, never is again.
Bound find_bound(Value* condition, bool outcome, const Shapes& shapes) {
  Value* a = nullptr;
  Value* b = nullptr;
  if (match(condition, m_Not(m_Value(a)))) return find_bound(a, !outcome, shapes);
  if (match(condition, m_LogicalOp(m_Value(a), m_Value(b))) && match(condition, m_LogicalAnd()) == outcome) {
    const Bound first = find_bound(a, outcome, shapes);
    return first.test != nullptr ? first : find_bound(b, outcome, shapes);
  }
  auto* test = dyn_cast<ICmpInst>(condition);
  if (test == nullptr || !test->getOperand(0)->getType()->isIntegerTy() || shapes.of(test).by_row) return {};
  CmpInst::Predicate predicate = outcome ? test->getPredicate() : test->getInversePredicate();
  a = test->getOperand(0);
  b = test->getOperand(1);
  if (shapes.of(a).uniform()) {
    std::swap(a, b);
    predicate = CmpInst::getSwappedPredicate(predicate);
  }
  const std::int64_t stride = shapes.of(a).step();
  if (stride <= 0 || !shapes.of(b).uniform() || !lane_range(a).isAllNonNegative() || !never_wraps(a, stride, false))
    return {};
  if (predicate == CmpInst::ICMP_EQ && match(b, m_Zero())) return {test, outcome, RowStop::kAfterFirst};
  if (ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate)) return {test, outcome, RowStop::kAtBound};
  return {};
}

/// The best bound among the branches that lead to `block`.
Bound bound_of(const BasicBlock& block, const DominatorTree& dominators, const Shapes& shapes, Hoister& hoister) {
  Bound bound;
  for (const DomTreeNode* node = dominators.getNode(&block); node != nullptr; node = node->getIDom()) {
    const BasicBlock* from = node->getBlock()->getSinglePredecessor();
    const auto* branch = from != nullptr ? dyn_cast<BranchInst>(from->getTerminator()) : nullptr;
    if (branch == nullptr || !branch->isConditional()) continue;
    const Bound found = find_bound(branch->getCondition(), branch->getSuccessor(0) == node->getBlock(), shapes);
    if (found.stop != RowStop::kNone && found.stop >= bound.stop && hoister.can_hoist(found.test)) bound = found;
  }
  return bound;
}

}  // namespace

bool is_effect(const Instruction& instruction) {
  const auto* store = dyn_cast<StoreInst>(&instruction);
  const bool passes_on = store != nullptr && store->getPointerOperand()->stripInBoundsConstantOffsets() ==
                                                 instruction.getFunction()->getArg(kSharedOut);
  return instruction.mayHaveSideEffects() && !passes_on;
}

RowStop stop_rows_early(Function& region, const Tile& tile) {
  Hoister hoister(region);
  const ControlStructure structure(region);
  Tile lanes = tile;
  lanes.width = std::max(2U, tile.width);  // A scalar tile moves along its row just the same.
  const Shapes shapes(structure, lanes);

  SmallVector<Bound> bounds;
  RowStop stop = RowStop::kAfterFirst;
  for (const BasicBlock& block : region) {
    if (none_of(block, is_effect)) continue;
    const Bound bound = bound_of(block, structure.dominators(), shapes, hoister);
    stop = std::min(stop, bound.stop);
    if (stop == RowStop::kNone) return stop;
    if (!is_contained(bounds, bound)) bounds.push_back(bound);
  }
  if (bounds.empty()) return RowStop::kNone;

  erase_if(bounds, [](const Bound& bound) { return bound.stop == RowStop::kAfterFirst; });
  for (const Bound& bound : bounds) hoister.hoist(bound.test);
  for (BasicBlock& block : region) {
    auto* exit = dyn_cast<ReturnInst>(block.getTerminator());
    if (exit == nullptr) continue;
    IRBuilder<> builder(exit);
    Value* stops = builder.getTrue();
    for (const Bound& bound : bounds) {
      Value* fails = bound.passes ? builder.CreateNot(bound.test) : bound.test;
      Value* any_fails = create_primitive(builder, Primitive::kAny, builder.getInt1Ty(), fails);
      stops = isa<Constant>(stops) ? any_fails : builder.CreateAnd(stops, any_fails);
    }
    exit->setOperand(0, builder.CreateSelect(stops, builder.getInt32(kRowDone), exit->getOperand(0)));
  }
  return stop;
}

}  // namespace weft::compiler
