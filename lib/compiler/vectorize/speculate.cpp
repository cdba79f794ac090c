// Assumes: a region, of which a general version runs the tiles that this one refuses.
// Leaves: bounds checks, border tests and clamps of ids replaced by their usual outcome, behind tests at the start.
// The body of a typical kernel then has no mask, and its accesses are contiguous.
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/vectorize/guess.h"
#include "lib/compiler/vectorize/hoist.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// What one assumption makes linear may be the operand of the next: a clamp is two, and a division of it three.
constexpr unsigned kRounds = 6;

/// The integers that addresses and divisions are computed from, and those divisions.
SmallSetVector<const Value*, 32> worth_guessing(Function& function, const Shapes& shapes, const Tile& tile) {
  SmallSetVector<const Value*, 32> values;
  for (const Instruction& instruction : instructions(function)) {
    const Value* pointer = getLoadStorePointerOperand(&instruction);
    if (pointer != nullptr && exchange_distance(instruction, shapes, tile) == nullptr) values.insert(pointer);
    if (instruction.isIntDivRem()) values.insert(&instruction);
  }
  for (unsigned i = 0; i < values.size(); ++i) {
    const auto* instruction = dyn_cast<Instruction>(values[i]);
    if (instruction == nullptr || instruction->mayReadFromMemory()) continue;
    for (const Value* operand : instruction->operands()) {
      if (operand->getType()->isIntOrPtrTy()) values.insert(operand);
    }
  }
  return values;
}

/// The instructions that only `block` leads to, with those in inner loops counted several times.
unsigned work_behind(BasicBlock* block, const ControlStructure& structure) {
  if (block->getSinglePredecessor() == nullptr) return 0;
  const unsigned depth = structure.loops().getLoopDepth(block);
  unsigned work = 0;
  for (const DomTreeNode* node : depth_first(structure.dominators().getNode(block))) {
    work += node->getBlock()->size() * (structure.loops().getLoopDepth(node->getBlock()) > depth ? 8 : 1);
  }
  return work;
}

class Speculator {
 public:
  Speculator(Function& region, const Tile& tile) : region_(region), tile_(tile), hoister_(region) {}

  Speculation run() {
    for (unsigned round = 0; round < kRounds && find_assumptions(); ++round) {
      for (auto& [subject, guess] : assumptions_) assume(subject, guess);
      assumptions_.clear();
      fold_conditions();
      for (BasicBlock& block : region_) ConstantFoldTerminator(&block);
      EliminateUnreachableBlocks(region_);
      for (BasicBlock& block : region_) {
        if (block.getSinglePredecessor() != nullptr) FoldSingleEntryPHINodes(&block);
      }
    }
    return result_;
  }

 private:
  bool find_assumptions() {
    const ControlStructure structure(region_);
    Shapes shapes(structure, tile_);
    Guesser guesser(shapes, tile_);
    const auto worthwhile = worth_guessing(region_, shapes, tile_);
    hoister_.forget();
    for (BasicBlock* block : structure.blocks()) {
      if (is_unlikely(*block)) continue;
      for (Instruction& instruction : *block) {
        if (!worthwhile.contains(&instruction)) continue;
        const std::optional<Guess> guess = guesser.guess(instruction);
        if (guess && (guess->condition == nullptr || hoister_.can_hoist(guess->condition)))
          assumptions_.try_emplace(&instruction, *guess);
      }
      auto* branch = dyn_cast<BranchInst>(block->getTerminator());
      if (branch == nullptr || !branch->isConditional()) continue;
      if (shapes.diverges(structure.node(block))) {
        find_outcome(*branch, structure, shapes);
      } else if (primitive_of(branch->getCondition()) == Primitive::kSurely && !shapes.is_masked(block) &&
                 !hoister_.is_hoisted(cast<Instruction>(branch->getCondition()))) {
        expect(branch->getCondition(), true);  // The quick test of a checked access.
        result_.frees_loads |= structure.loops().getLoopFor(block) != nullptr;
      }
    }
    result_.narrower = std::max(result_.narrower, guesser.narrower());
    return !assumptions_.empty();
  }

  void find_outcome(BranchInst& branch, const ControlStructure& structure, const Shapes& shapes) {
    Value* condition = branch.getCondition();
    SmallVector<std::uint32_t> weights;
    if (isa<ICmpInst>(condition) && match(condition, m_ICmp(m_Load(m_Value()), m_Zero())) &&
        extractBranchWeights(branch, weights)) {
      return expect(condition, weights[0] > weights[1]);  // Whether the work-item is still running.
    }
    const bool busier =
        work_behind(branch.getSuccessor(0), structure) >= work_behind(branch.getSuccessor(1), structure);
    expect_id_tests(condition, usual_outcome(condition, shapes).value_or(busier), shapes);
  }

  bool is_id_test(Value* condition, const Shapes& shapes) const {
    Value* a = nullptr;
    Value* b = nullptr;
    if (match(condition, m_LogicalOp(m_Value(a), m_Value(b)))) return is_id_test(a, shapes) && is_id_test(b, shapes);
    if (shapes.of(condition).same_in_lanes()) return true;
    if (!match(condition, m_ICmp(m_Value(a), m_Value(b))) || shapes.of(a).varying() || shapes.of(b).varying())
      return false;
    // A test that is settled within one tile's span splits every tile.
    const bool splits = isa<ConstantInt>(b) && !lane_range(a).isSizeLargerThan(2 * tile_.width);
    return !splits;
  }

  void expect_id_tests(Value* condition, bool outcome, const Shapes& shapes) {
    Value* a = nullptr;
    Value* b = nullptr;
    if (shapes.of(condition).uniform()) return;
    if (match(condition, m_Not(m_Value(a)))) return expect_id_tests(a, !outcome, shapes);
    if (match(condition, m_LogicalOp(m_Value(a), m_Value(b)))) {
      const bool needs_both = match(condition, m_LogicalAnd()) == outcome;
      for (Value* part : {a, b}) {
        if (needs_both || usual_outcome(part, shapes) == outcome) expect_id_tests(part, outcome, shapes);
      }
      return;
    }
    if (is_id_test(condition, shapes) && usual_outcome(condition, shapes) != !outcome) expect(condition, outcome);
  }

  void expect(Value* condition, bool outcome) {
    auto* instruction = dyn_cast<Instruction>(condition);
    if (instruction == nullptr || !hoister_.can_hoist(condition)) return;
    assumptions_.try_emplace(instruction, Guess{ConstantInt::getBool(region_.getContext(), outcome), condition});
  }

  void assume(Instruction* subject, const Guess& guess) {
    result_.widest = std::min(result_.widest, guess.widest);
    if (guess.condition != nullptr) {
      hoister_.hoist(guess.condition);
      IRBuilder<> builder(hoister_.point());
      Value* holds = guess.value == builder.getFalse() ? builder.CreateNot(guess.condition) : guess.condition;
      Instruction* sure = create_primitive(builder, Primitive::kSurely, builder.getInt1Ty(), holds);
      hoister_.hoist(sure);
      hoister_.require(sure, refusal());
    }
    // What has been hoisted already runs before this test, and must keep the true value.
    subject->replaceUsesWithIf(guess.value,
                               [&](const Use& use) { return !hoister_.is_hoisted(cast<Instruction>(use.getUser())); });
  }

  void fold_conditions() {
    for (Instruction& instruction : instructions(region_)) {
      if (!isa<SelectInst>(instruction) && !instruction.isBitwiseLogicOp()) continue;
      if (Value* simpler = simplifyInstruction(&instruction, SimplifyQuery(region_.getDataLayout())))
        instruction.replaceAllUsesWith(simpler);
    }
  }

  BasicBlock* refusal() {
    if (refusal_ == nullptr) {
      refusal_ = BasicBlock::Create(region_.getContext(), "refuse", &region_);
      IRBuilder<> builder(refusal_);
      builder.CreateRet(builder.getInt32(kRefused));
      result_.may_refuse = true;
    }
    return refusal_;
  }

  Function& region_;
  const Tile& tile_;
  Hoister hoister_;
  MapVector<Instruction*, Guess> assumptions_;
  BasicBlock* refusal_ = nullptr;
  Speculation result_;
};

}  // namespace

Speculation speculate(Function& region, const Tile& tile) { return Speculator(region, tile).run(); }

}  // namespace weft::compiler
