// Computes values at the very start of a region, before anything has been changed.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Function.h>

namespace weft::compiler {

class Hoister {
 public:
  /// Gives `region` a new, empty first block.
  explicit Hoister(llvm::Function& region);

  /// Whether `value` depends only on ids, arguments and what the region reads before its first effect.
  bool can_hoist(const llvm::Value* value);

  /// Moves `value` and what it needs before `point()`.
  void hoist(llvm::Value* value);

  bool is_hoisted(const llvm::Instruction* instruction) const { return hoisted_.contains(instruction); }

  /// Drops what it has found of instructions whose operands may have changed.
  void forget() { known_.clear(); }

  llvm::Instruction* point() const { return point_; }

  /// Goes on in a new block if `condition` holds, and else to `otherwise`.
  void require(llvm::Value* condition, llvm::BasicBlock* otherwise);

 private:
  llvm::Instruction* point_;
  llvm::SmallPtrSet<const llvm::Instruction*, 32>
      early_;  ///< They run unconditionally, before any effect, so none dies.
  llvm::SmallPtrSet<const llvm::Instruction*, 32> hoisted_;
  llvm::DenseMap<const llvm::Instruction*, bool> known_;
};

}  // namespace weft::compiler
