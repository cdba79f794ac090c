// What the parts of the widener share: each scalar value's form in the tile, and the mask.
#pragma once

#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {

/// A varying value has one vector for each row, in which a work-item's own vector takes consecutive elements. Any
/// other value has the scalar of lane 0. One that is the same in all rows is kept only for row 0.
class TileBuilder : public llvm::IRBuilder<> {
 public:
  TileBuilder(llvm::LLVMContext& llvm_context, const Shapes& shapes, const Tile& tile, const WideningContext& context)
      : IRBuilder(llvm_context), shapes(shapes), tile(tile), context(context) {}

  const Shapes& shapes;
  const Tile& tile;
  const WideningContext& context;

  static llvm::Type* wide_type(llvm::Type* type, unsigned width);
  llvm::Type* wide_type(llvm::Type* type) const { return wide_type(type, tile.width); }
  unsigned rows_of(const llvm::Value* value) const { return shapes.of(value).by_row ? tile.rows : 1; }

  void define(const llvm::Value* value, unsigned row, llvm::Value* form);

  /// The form that it was defined with.
  llvm::Value* form(llvm::Value* value, unsigned row) const;
  llvm::Value* vector(llvm::Value* value, unsigned row);
  llvm::Value* lane(llvm::Value* value, unsigned row, llvm::Value* index);

  /// A copy of `instruction` with other operands.
  llvm::Instruction* copy(const llvm::Instruction& instruction, llvm::function_ref<llvm::Value*(llvm::Value*)> operand);

  llvm::Constant* lane_numbers(llvm::Type* type, std::int64_t step = 1) const;
  llvm::Value* broadcast(llvm::Value* scalar);

  /// The lanes that hold work-items at all, or null if all do.
  void set_live_lanes(llvm::Value* lanes) { live_lanes_ = lanes; }

  /// The scalar condition of the work-items that the following instructions are for, or null for all.
  void set_condition(llvm::Value* condition);

  /// Which of `rows` copies of an instruction this is: a single copy stands for all rows.
  struct Row {
    unsigned index;
    unsigned count;
  };

  /// The active lanes, or null if all are.
  llvm::Value* mask(Row row);

  /// Whether there may be no active lane, though the tile has one.
  bool may_be_empty(Row row) const { return row.count > 1 && condition_ != nullptr && shapes.of(condition_).by_row; }
  bool mask_differs_by_row() const { return may_be_empty({0, tile.rows}); }

  llvm::Value* any(llvm::Value* lanes);
  llvm::Value* all(llvm::Value* lanes) { return CreateNot(any(CreateNot(lanes))); }
  llvm::Value* only_live(llvm::Value* lanes);

  /// Emits both sides of a branch. Returns the phi of their results, if they have any.
  llvm::Value* branch(llvm::Value* condition, llvm::function_ref<llvm::Value*()> likely,
                      llvm::function_ref<llvm::Value*()> unlikely);

  /// Runs a scalar copy of `instruction` for each active lane in turn, and collects the results.
  llvm::Value* for_each_lane(const llvm::Instruction& instruction, Row row, bool unrolled);

  /// Memory that inactive lanes may read and write.
  llvm::Value* sink(llvm::Type* pointer_type);

 private:
  llvm::Value* extract_lane(llvm::Value* wide, llvm::Type* type, llvm::Value* index);
  llvm::Value* insert_lane(llvm::Value* wide, llvm::Value* scalar, llvm::Value* index);
  llvm::BasicBlock* new_block();

  llvm::DenseMap<const llvm::Value*, llvm::SmallVector<llvm::Value*, 2>> forms_;
  llvm::Value* live_lanes_ = nullptr;
  llvm::Value* condition_ = nullptr;
  llvm::AllocaInst* sink_ = nullptr;
};

/// The form of a load's result; null for a store.
llvm::Value* widen_access(TileBuilder& builder, llvm::Instruction& access, TileBuilder::Row row);
llvm::Value* widen_division(TileBuilder& builder, llvm::BinaryOperator& division, TileBuilder::Row row);
llvm::Value* widen_atomic_update(TileBuilder& builder, llvm::AtomicRMWInst& update, TileBuilder::Row row);

/// The form of the result of a primitive that looks at all lanes: a sub-group operation, `kAny` or `kSurely`.
llvm::Value* widen_across_lanes(TileBuilder& builder, llvm::CallInst& call);

}  // namespace weft::compiler
