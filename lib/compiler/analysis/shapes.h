// How each value differs between work-items, and where their paths part.
#pragma once

#include <llvm/ADT/DenseSet.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/analysis/structure.h"

namespace weft::compiler {

struct Shape {
  /// The difference between neighbouring lanes, modulo the type's size; in bytes for a pointer. Empty if it varies.
  std::optional<std::int64_t> stride = 0;
  bool by_row = false;

  bool same_in_lanes() const { return stride == 0; }
  bool uniform() const { return stride == 0 && !by_row; }
  bool varying() const { return !stride; }
  bool strided() const { return stride && stride != 0; }
  std::int64_t step() const { return stride.value_or(0); }
  bool operator==(const Shape&) const = default;
};

/// On a sign extension: it is an index into a small allocation, so it does not wrap between lanes that use it.
inline constexpr const char* kSmallIndex = "weft.small_index";

class Shapes {
 public:
  /// Shapes within a tile. Without one, across a whole work-group, where a value is either uniform or varying.
  Shapes(const ControlStructure& structure, std::optional<Tile> tile);

  /// Shapes in a function whose branches are all uniform.
  Shapes(llvm::Function& function, Tile tile);

  Shape of(const llvm::Value* value) const;

  /// Finds the shape of an instruction made after the analysis, and of any new ones that it uses.
  Shape add(llvm::Value* value);

  /// Whether work-items may go different ways from this block, or leave this loop at different turns or exits.
  bool diverges(const Node& node) const { return divergent_.contains(&node); }

  /// Whether work-items of one tile may arrive at this block by different edges, or at different times.
  bool is_join(const llvm::BasicBlock* block) const { return joins_.contains(block); }

  /// Whether `node` may be reached by only some of the work-items that reached its dominator.
  bool is_partial(const Node& node) const { return partial_.contains(&node); }

  /// Whether only some of the work-items that entered the function may be at `block` together.
  bool is_masked(const llvm::BasicBlock* block) const;

 private:
  bool has_shape(const llvm::Value* value) const;
  void solve(llvm::ArrayRef<llvm::BasicBlock*> blocks);
  void diverge(const Node& node);
  Shape infer(const llvm::Instruction& instruction) const;
  Shape infer_phi(const llvm::PHINode& phi) const;
  std::optional<std::int64_t> infer_stride(const llvm::Instruction& instruction) const;
  std::optional<Shape> infer_call(const llvm::CallInst& call) const;
  Shape anything() const { return {std::nullopt, tile_ && tile_->rows > 1}; }

  const ControlStructure* structure_ = nullptr;
  std::optional<Tile> tile_;
  bool takes_turns_ = false;  ///< Work-items may wait for each other, and so change memory between their reads.
  llvm::DenseMap<const llvm::Value*, Shape> shapes_;
  llvm::DenseSet<const Node*> divergent_;
  llvm::DenseSet<const Node*> partial_;
  llvm::DenseSet<const llvm::BasicBlock*> joins_;
};

/// The condition of a conditional branch or a switch, else null.
llvm::Value* branch_condition(const llvm::BasicBlock& block);

}  // namespace weft::compiler
