#include "lib/compiler/analysis/structure.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace weft::compiler {
using namespace llvm;

namespace {

Node* common_dominator(Node* a, Node* b) {
  while (a != b) {
    Node*& later = a->index > b->index ? a : b;
    later = later->dominator;
  }
  return a;
}

Node* common_post_dominator(Node* a, Node* b) {
  while (a != b && a != nullptr && b != nullptr) {
    Node*& earlier = a->index < b->index ? a : b;
    earlier = earlier->post_dominator;
  }
  return a == b ? a : nullptr;
}

void find_dominators(ArrayRef<Node*> level) {
  for (Node* node : level.drop_front()) {
    node->dominator = node->predecessors.front();
    for (Node* other : node->predecessors) node->dominator = common_dominator(node->dominator, other);
    node->dominator->dominated.push_back(node);
  }
  for (Node* node : reverse(level)) {
    if (node->leaves) continue;
    node->post_dominator = node->successors.front();
    for (Node* other : node->successors) node->post_dominator = common_post_dominator(node->post_dominator, other);
  }
}

}  // namespace

bool is_unlikely(const BasicBlock& from, const BasicBlock& to) {
  SmallVector<std::uint32_t, 2> weights;
  if (!extractBranchWeights(*from.getTerminator(), weights) || weights.size() != 2) return false;
  const unsigned taken = from.getTerminator()->getSuccessor(0) == &to ? 0 : 1;
  return from.getTerminator()->getSuccessor(taken) == &to && weights[taken] < weights[1 - taken];
}

bool is_unlikely(const BasicBlock& block) {
  return block.getSinglePredecessor() != nullptr && is_unlikely(*block.getSinglePredecessor(), block);
}

ControlStructure::ControlStructure(Function& function) {
  EliminateUnreachableBlocks(function);
  dominators_.recalculate(function);
  loops_.analyze(dominators_);
  for (Loop* loop : SmallVector<Loop*>(loops_.begin(), loops_.end())) {
    simplifyLoop(loop, &dominators_, &loops_, nullptr, nullptr, nullptr, false);
  }
  for (Loop* loop : loops_) formLCSSARecursively(*loop, dominators_, &loops_, nullptr);

  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    blocks_.push_back(block);
    Loop* loop = loops_.getLoopFor(block);
    if (loops_.isLoopHeader(block)) loop_nodes_[loop] = &add_node(block, loop, loop->getParentLoop());
    block_nodes_[block] = &add_node(block, nullptr, loop);
  }
  for (Node& node : nodes_) connect(node);
  for (const auto& [loop, level] : levels_) find_dominators(level);
}

Node& ControlStructure::entered(const BasicBlock* block) const {
  return loops_.isLoopHeader(block) ? node(loops_.getLoopFor(block)) : node(block);
}

Node& ControlStructure::add_node(BasicBlock* block, Loop* inner, Loop* level) {
  SmallVector<Node*>& members = levels_[level];
  members.push_back(&nodes_.emplace_back(
      Node{.block = block, .inner = inner, .level = level, .index = static_cast<unsigned>(members.size())}));
  return nodes_.back();
}

void ControlStructure::connect(Node& node) {
  SmallVector<BasicBlock*> targets;
  if (node.inner != nullptr) {
    node.inner->getUniqueExitBlocks(targets);
  } else {
    append_range(targets, successors(node.block));
  }
  node.leaves = targets.empty();
  for (const BasicBlock* target : targets) {
    Node& next = entered(target);
    if (next.level != node.level) {
      node.leaves = true;
    } else if (!is_contained(node.successors, &next)) {
      node.successors.push_back(&next);
      next.predecessors.push_back(&node);
    }
  }
}

}  // namespace weft::compiler
