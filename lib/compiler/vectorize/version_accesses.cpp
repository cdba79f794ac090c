// Assumes: reducible control flow.
// Leaves: for an access that would be a gather or a scatter, but whose address is contiguous or uniform if some
// guesses hold, a uniform test of those guesses and both accesses.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/vectorize/guess.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// A copy of an address computation with its non-linear steps guessed.
class Optimist {
 public:
  Optimist(Shapes& shapes, const Tile& tile, Instruction& access)
      : shapes_(shapes), guesser_(shapes, tile), builder_(&access) {}

  /// Null if it varies even so.
  Value* rewrite(Value* value, unsigned depth = 0) {
    constexpr unsigned kMaxDepth = 12;
    if (!shapes_.of(value).varying()) return value;
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || depth > kMaxDepth || isa<PHINode>(value) || instruction->mayReadOrWriteMemory() ||
        !value->getType()->isIntOrPtrTy()) {
      return nullptr;
    }
    if (const auto found = rewritten_.find(value); found != rewritten_.end()) return found->second;
    SmallVector<Value*> operands;
    for (Value* operand : instruction->operands()) {
      if (operands.emplace_back(rewrite(operand, depth + 1)) == nullptr) return rewritten_[value] = nullptr;
    }
    // The copy runs whether the guesses hold or not, so it must not trap.
    if (instruction->isIntDivRem() && operands[1] != instruction->getOperand(1)) return nullptr;
    Instruction* copy = builder_.Insert(instruction->clone());
    for (auto [use, operand] : zip(copy->operands(), operands)) use.set(operand);
    copy->dropPoisonGeneratingFlags();
    if (!shapes_.add(copy).varying() || copy->getType()->isIntegerTy(1)) return rewritten_[value] = copy;
    const std::optional<Guess> guess = guesser_.guess(*copy);
    if (guess && guess->condition != nullptr) conditions_.push_back(guess->condition);
    if (guess) widest_ = std::min(widest_, guess->widest);
    return rewritten_[value] = guess ? guess->value : nullptr;
  }

  unsigned widest() const { return widest_; }

  Value* all_hold() {
    Value* result = builder_.getTrue();
    for (Value* condition : conditions_) {
      result =
          builder_.CreateAnd(create_primitive(builder_, Primitive::kSurely, builder_.getInt1Ty(), condition), result);
    }
    return result;
  }

 private:
  Shapes& shapes_;
  Guesser guesser_;
  IRBuilder<> builder_;
  DenseMap<const Value*, Value*> rewritten_;
  SmallVector<Value*> conditions_;
  unsigned widest_ = ~0U;
};

}  // namespace

Instruction& version_access(Instruction& access, Value* condition) {
  Instruction* usual_end = nullptr;
  Instruction* rare_end = nullptr;
  SplitBlockAndInsertIfThenElse(condition, access.getIterator(), &usual_end, &rare_end,
                                MDBuilder(access.getContext()).createLikelyBranchWeights());
  BasicBlock* rest = access.getParent();
  Instruction* usual = IRBuilder<>(usual_end).Insert(access.clone());
  usual->setDebugLoc(access.getDebugLoc());
  access.moveBefore(rare_end->getIterator());
  access.setMetadata(kRareAccess, MDNode::get(access.getContext(), {}));
  if (isa<StoreInst>(access)) return *usual;
  PHINode* result = IRBuilder<>(rest, rest->begin()).CreatePHI(access.getType(), 2);
  access.replaceAllUsesWith(result);
  result->addIncoming(usual, usual->getParent());
  result->addIncoming(&access, access.getParent());
  return *usual;
}

void remove_dead_code(Function& function) {
  SmallVector<WeakTrackingVH> all(make_pointer_range(instructions(function)));
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(all);
}

void resolve_aligned_arithmetic(Function& function, const Tile& tile) {
  for (bool changed = true; changed; remove_dead_code(function)) {
    changed = false;
    const ControlStructure structure(function);
    Shapes shapes(structure, tile);
    Guesser guesser(shapes, tile);
    for (Instruction& instruction : instructions(function)) {
      if (!instruction.isBitwiseLogicOp() && !instruction.isShift()) continue;
      const std::optional<Guess> guess = guesser.guess(instruction);
      if (!guess || guess->condition != nullptr) continue;
      instruction.replaceAllUsesWith(guess->value);
      changed = true;
    }
  }
}

unsigned version_accesses(Function& function, const Tile& tile) {
  unsigned widest = ~0U;
  SmallVector<std::tuple<Instruction*, Value*, Value*>> versions;
  const ControlStructure structure(function);
  Shapes shapes(structure, tile);
  for (Instruction* access : to_vector(make_pointer_range(instructions(function)))) {
    Value* pointer = getLoadStorePointerOperand(access);
    if (pointer == nullptr || !shapes.of(pointer).varying() || access->hasMetadata(kRareAccess) ||
        exchange_distance(*access, shapes, tile) != nullptr) {
      continue;
    }
    Optimist optimist(shapes, tile, *access);
    pointer = optimist.rewrite(pointer);
    if (pointer == nullptr) continue;
    const std::int64_t stride = shapes.of(pointer).step();
    const auto bytes = static_cast<std::int64_t>(access->getDataLayout().getTypeStoreSize(getLoadStoreType(access)));
    if (stride != 0 && stride != bytes && stride != -bytes) continue;
    versions.emplace_back(access, pointer, optimist.all_hold());
    widest = std::min(widest, optimist.widest());
  }
  for (const auto& [access, pointer, condition] : versions) {
    version_access(*access, condition).setOperand(isa<StoreInst>(access) ? 1 : 0, pointer);
  }
  remove_dead_code(function);
  return widest;
}

}  // namespace weft::compiler
