// Assumes: reducible control flow.
// Leaves: only uniform branches. A block that runs for some work-items begins with a `kMask`. If it does anything
// that could fault or take long, it runs only when the mask has a work-item.
//
// Blocks are emitted along the dominator tree, each subtree under one guard, so definitions still dominate their
// uses. Phis, masks and "was reached" flags are variables that the edges assign, and become SSA values at the end.
// A uniform branch stays a real branch to the blocks that only it reaches.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/vectorize/cost_model.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Fewer instructions than this are run with an empty mask rather than tested for.
constexpr unsigned kWorthSkipping = 12;

/// How many instructions a division or a square root counts as.
constexpr unsigned kSlowWeight = 8;

/// The work-items at a point of the code.
struct Lanes {
  Value* mask;
  bool never_empty;
};

class Linearizer {
 public:
  Linearizer(Function& function, const ControlStructure& structure, const Shapes& shapes)
      : function_(function), structure_(structure), shapes_(shapes), builder_(function.getContext()) {}

  void run() {
    entry_ = BasicBlock::Create(function_.getContext(), "", &function_, &function_.getEntryBlock());
    for (const Node* node : structure_.level(nullptr)) prepare(*node);
    result_ = variable(function_.getReturnType());
    builder_.SetInsertPoint(entry_);
    emit(*structure_.level(nullptr).front(), {builder_.getTrue(), true});
    builder_.CreateRet(load(result_));
    DominatorTree dominators(function_);
    PromoteMemToReg(variables_, dominators);
  }

 private:
  /// What the edges into a block assign.
  struct Target {
    bool unlikely = false;
    AllocaInst* mask = nullptr;
    AllocaInst* reached = nullptr;
    SmallVector<std::pair<AllocaInst*, SmallDenseMap<const BasicBlock*, WeakTrackingVH>>, 1> phis;
  };

  AllocaInst* variable(Type* type) {
    return variables_.emplace_back(IRBuilder<>(entry_, entry_->begin()).CreateAlloca(type));
  }
  Value* load(AllocaInst* variable) { return builder_.CreateLoad(variable->getAllocatedType(), variable); }
  BasicBlock* new_block() { return BasicBlock::Create(function_.getContext(), "", &function_); }
  Value* any(Value* mask) { return create_primitive(builder_, Primitive::kAny, builder_.getInt1Ty(), mask); }

  void prepare(const Node& node) {
    if (node.inner != nullptr) {
      for (const Node* member : structure_.level(node.inner)) prepare(*member);
      return;
    }
    Target& target = targets_[node.block];
    target.unlikely = is_unlikely(*node.block);
    target.mask = variable(builder_.getInt1Ty());
    target.reached = variable(builder_.getInt1Ty());
    for (PHINode& phi : make_early_inc_range(node.block->phis())) {
      auto& [value, incoming] = target.phis.emplace_back();
      value = variable(phi.getType());
      for (const auto [operand, from] : zip(phi.incoming_values(), phi.blocks())) incoming[from] = operand;
      builder_.SetInsertPoint(node.block->getFirstNonPHIIt());
      replace_and_erase(phi, load(value));
      // Else a turn that leaves its loop would keep this value alive beside the next.
      builder_.CreateStore(PoisonValue::get(value->getAllocatedType()), value);
    }
  }

  /// The instructions of `node` and all it dominates, counting as many any that must not run with an empty mask.
  unsigned weight(const Node& node) {
    if (node.inner != nullptr || targets_[node.block].unlikely) return kWorthSkipping;
    unsigned total = branch_condition(*node.block) != nullptr && !shapes_.diverges(node) ? kWorthSkipping : 0;
    for (const Instruction& instruction : *node.block) {
      if (instruction.isTerminator() || isa_and_nonnull<AllocaInst>(getLoadStorePointerOperand(&instruction))) continue;
      total += !isSafeToSpeculativelyExecute(&instruction) ? kWorthSkipping
               : is_slow_arithmetic(instruction)           ? kSlowWeight
                                                           : 1;
    }
    for (const Node* child : node.dominated) {
      if (total < kWorthSkipping) total += weight(*child);
    }
    return total;
  }

  void reset(const BasicBlock* block) {
    const Target& target = targets_[block];
    builder_.CreateStore(builder_.getFalse(), target.mask);
    builder_.CreateStore(builder_.getFalse(), target.reached);
    for (const auto& [value, incoming] : target.phis)
      builder_.CreateStore(PoisonValue::get(value->getAllocatedType()), value);
  }

  void take_edge(const BasicBlock* from, const BasicBlock* to, Value* mask) {
    const Target& target = targets_[to];
    for (const auto& [variable, incoming] : target.phis) {
      Value* value = incoming.lookup(from);
      builder_.CreateStore(shapes_.is_join(to) ? builder_.CreateSelect(mask, value, load(variable)) : value, variable);
    }
    builder_.CreateStore(builder_.CreateOr(load(target.mask), mask), target.mask);
    builder_.CreateStore(builder_.getTrue(), target.reached);
  }

  /// Emits `child` of a node that `outer` are at, if it was reached. `certain` says that it was.
  void emit_guarded(const Node& child, Lanes outer, bool certain) {
    const Target& target = targets_[child.block];
    Lanes lanes = shapes_.is_partial(child) ? Lanes{load(target.mask), false} : outer;
    Value* guard = certain ? nullptr : load(target.reached);
    if (!lanes.never_empty && weight(child) >= kWorthSkipping) {
      guard = any(guard != nullptr ? load(target.mask) : lanes.mask);
      lanes.never_empty = true;
    }
    if (guard == nullptr) return emit(child, lanes);
    BasicBlock* inside = new_block();
    BasicBlock* after = new_block();
    builder_.CreateCondBr(guard, inside, after,
                          target.unlikely ? MDBuilder(function_.getContext()).createUnlikelyBranchWeights() : nullptr);
    builder_.SetInsertPoint(inside);
    emit(child, lanes);
    builder_.CreateBr(after);
    builder_.SetInsertPoint(after);
  }

  void emit(const Node& first, Lanes lanes) {
    // A chain of post-dominators is followed by this loop, so that the recursion is only as deep as the nesting.
    for (const Node* node = &first; node != nullptr;) {
      for (const Node* child : node->dominated) reset(child->block);
      auto rest = to_vector<8>(node->dominated);
      if (node->inner != nullptr) {
        emit_loop(*node, lanes);
      } else {
        emit_block(*node, lanes, rest);
      }
      const Node* next = !rest.empty() && rest.back() == node->post_dominator ? rest.pop_back_val() : nullptr;
      for (const Node* child : rest) emit_guarded(*child, lanes, false);
      node = next;
    }
  }

  void emit_loop(const Node& loop, Lanes lanes) {
    const Target& header = targets_[loop.block];
    BasicBlock* turn = new_block();
    builder_.CreateBr(turn);
    builder_.SetInsertPoint(turn);
    const bool diverges = shapes_.diverges(loop);
    if (diverges) {
      lanes.mask = load(header.mask);
    } else {
      // Only the last turn assigns to the exits, so nothing of theirs is carried round.
      for (const Node* child : loop.dominated) reset(child->block);
    }
    builder_.CreateStore(builder_.getFalse(), header.mask);
    builder_.CreateStore(builder_.getFalse(), header.reached);
    emit(*structure_.level(loop.inner).front(), lanes);
    BasicBlock* after = new_block();
    builder_.CreateCondBr(diverges ? any(load(header.mask)) : load(header.reached), turn, after);
    builder_.SetInsertPoint(after);
  }

  /// Removes from `rest` the children that it emits.
  void emit_block(const Node& node, Lanes lanes, SmallVectorImpl<Node*>& rest) {
    BasicBlock* block = node.block;
    builder_.CreateBr(block);
    if (lanes.mask != builder_.getTrue()) {
      builder_.SetInsertPoint(block->begin());
      create_primitive(builder_, Primitive::kMask, builder_.getVoidTy(), lanes.mask);
    }
    Instruction* terminator = block->getTerminator();
    const SmallSetVector<BasicBlock*, 2> targets(succ_begin(block), succ_end(block));
    if (targets.size() > 1 && !shapes_.diverges(node))
      return emit_uniform_branch(node, targets.getArrayRef(), lanes, rest);

    builder_.SetInsertPoint(terminator);
    if (isa<ReturnInst>(terminator)) builder_.CreateStore(terminator->getOperand(0), result_);
    for (const BasicBlock* target : targets) {
      Value* mask =
          targets.size() == 1 ? lanes.mask : builder_.CreateLogicalAnd(lanes.mask, goes_to(*terminator, target));
      take_edge(block, target, mask);
    }
    terminator->eraseFromParent();
    builder_.SetInsertPoint(block);
  }

  void emit_uniform_branch(const Node& node, ArrayRef<BasicBlock*> targets, Lanes lanes, SmallVectorImpl<Node*>& rest) {
    BasicBlock* join = new_block();
    SmallVector<BasicBlock*> edges;
    for (BasicBlock* target : targets)
      node.block->getTerminator()->replaceSuccessorWith(target, edges.emplace_back(new_block()));
    for (const auto [target, edge] : zip(targets, edges)) {
      builder_.SetInsertPoint(edge);
      take_edge(node.block, target, lanes.mask);
      Node* child = &structure_.entered(target);
      if (child->dominator == &node && child->predecessors.size() == 1) {
        erase(rest, child);
        emit_guarded(*child, lanes, true);
      }
      builder_.CreateBr(join);
    }
    builder_.SetInsertPoint(join);
  }

  Value* goes_to(Instruction& terminator, const BasicBlock* target) {
    if (auto* branch = dyn_cast<BranchInst>(&terminator)) {
      return target == branch->getSuccessor(0) ? branch->getCondition() : builder_.CreateNot(branch->getCondition());
    }
    auto& choice = cast<SwitchInst>(terminator);
    const bool is_default = choice.getDefaultDest() == target;
    Value* matches = builder_.getFalse();
    for (const auto& option : choice.cases()) {
      if ((option.getCaseSuccessor() == target) == is_default) continue;
      matches = builder_.CreateOr(builder_.CreateICmpEQ(choice.getCondition(), option.getCaseValue()), matches);
    }
    return is_default ? builder_.CreateNot(matches) : matches;
  }

  Function& function_;
  const ControlStructure& structure_;
  const Shapes& shapes_;
  IRBuilder<> builder_;
  BasicBlock* entry_ = nullptr;
  AllocaInst* result_ = nullptr;
  DenseMap<const BasicBlock*, Target> targets_;
  SmallVector<AllocaInst*> variables_;
};

/// Folds the flags and masks that turned out constant. LLVM's passes would merge blocks that have different masks.
void simplify_values(Function& function) {
  const DominatorTree dominators(function);
  const SimplifyQuery query(function.getDataLayout(), nullptr, &dominators);
  const ReversePostOrderTraversal<Function*> order(&function);
  for (bool changed = true; changed; remove_dead_code(function)) {
    changed = false;
    for (BasicBlock* block : order) {
      for (Instruction& instruction : *block) {
        if (instruction.use_empty() || !(isa<PHINode, SelectInst>(instruction) || instruction.isBitwiseLogicOp()))
          continue;
        if (Value* simpler = simplifyInstruction(&instruction, query)) {
          instruction.replaceAllUsesWith(simpler);
          changed = true;
        }
      }
    }
  }
}

}  // namespace

void linearize(Function& function, const Tile& tile, std::vector<Remark>* remarks) {
  const ControlStructure structure(function);
  const Shapes shapes(structure, tile);
  bool diverges = false;
  for (const BasicBlock* block : structure.blocks()) {
    const Node& node = structure.node(block);
    if (!shapes.diverges(node)) continue;
    diverges = true;
    const bool exits = node.level != nullptr && node.level->isLoopExiting(block);
    add_remark(remarks, *block->getTerminator(), exits ? Remark::Kind::kDivergentLoop : Remark::Kind::kDivergentBranch);
  }
  if (!diverges) return;
  Linearizer(function, structure, shapes).run();
  simplify_values(function);
}

}  // namespace weft::compiler
