// A reducible function as a hierarchy of acyclic graphs: one for its top level and one for each loop's body.
#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <deque>

namespace weft::compiler {

/// A block of a level, or a whole inner loop.
struct Node {
  llvm::BasicBlock* block = nullptr;  ///< For an inner loop, its header.
  llvm::Loop* inner = nullptr;
  llvm::Loop* level = nullptr;
  unsigned index = 0;  ///< In its level's topological order.
  llvm::SmallVector<Node*, 2> successors;
  llvm::SmallVector<Node*, 2> predecessors;
  bool leaves = false;  ///< It ends the level's turn: by the back edge, an exit or a return.
  Node* dominator = nullptr;
  Node* post_dominator = nullptr;  ///< Null if the paths from here do not meet within the turn.
  llvm::SmallVector<Node*, 2> dominated;
};

class ControlStructure {
 public:
  /// Puts `function` in loop-simplify and loop-closed form, and drops its unreachable blocks.
  explicit ControlStructure(llvm::Function& function);

  const llvm::LoopInfo& loops() const { return loops_; }
  const llvm::DominatorTree& dominators() const { return dominators_; }

  /// In reverse post-order.
  llvm::ArrayRef<llvm::BasicBlock*> blocks() const { return blocks_; }

  /// The nodes of a loop's body, or of the top level for null, in topological order.
  llvm::ArrayRef<Node*> level(const llvm::Loop* loop) const { return levels_.find(loop)->second; }

  Node& node(const llvm::BasicBlock* block) const { return *block_nodes_.lookup(block); }
  Node& node(const llvm::Loop* loop) const { return *loop_nodes_.lookup(loop); }

  /// The node that a jump to `block` enters: that of its loop if it is a header.
  Node& entered(const llvm::BasicBlock* block) const;

 private:
  Node& add_node(llvm::BasicBlock* block, llvm::Loop* inner, llvm::Loop* level);
  void connect(Node& node);

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  llvm::SmallVector<llvm::BasicBlock*> blocks_;
  std::deque<Node> nodes_;
  llvm::DenseMap<const llvm::Loop*, llvm::SmallVector<Node*>> levels_;
  llvm::DenseMap<const llvm::BasicBlock*, Node*> block_nodes_;
  llvm::DenseMap<const llvm::Loop*, Node*> loop_nodes_;
};

/// Whether the branch between the two was marked as seldom taken.
bool is_unlikely(const llvm::BasicBlock& from, const llvm::BasicBlock& to);

/// Whether the only way into `block` is such a branch.
bool is_unlikely(const llvm::BasicBlock& block);

}  // namespace weft::compiler
