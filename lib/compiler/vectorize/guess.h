// Arithmetic that is not linear in general, but is in most tiles: clamps, extensions, quotients and remainders of ids.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/shapes.h"

namespace weft::compiler {

struct Guess {
  llvm::Value* value;      ///< Strided or the same in all lanes.
  llvm::Value* condition;  ///< If it holds in all lanes, `value` is the instruction's. Null if it always is.
  unsigned widest = ~0U;   ///< The width beyond which the condition would often fail.
};

class Guesser {
 public:
  Guesser(Shapes& shapes, const Tile& tile) : shapes_(shapes), tile_(tile) {}

  /// A guess for a varying `instruction` whose operands are not. Its code is put before the instruction.
  std::optional<Guess> guess(llvm::Instruction& instruction);

  /// The widest tile that suits a constant period which was too short for this one. Else zero.
  unsigned narrower() const { return narrower_; }

 private:
  /// The first and last lane of a strided value, in the order of the lanes.
  struct Ends {
    llvm::Value* first;
    llvm::Value* last;
  };

  std::optional<Guess> guess(llvm::IRBuilderBase& builder, llvm::Instruction& instruction);
  std::optional<Guess> extension(llvm::IRBuilderBase& builder, llvm::CastInst& cast);
  std::optional<Guess> choice(llvm::IRBuilderBase& builder, llvm::SelectInst& select);
  std::optional<Guess> whole_steps(llvm::IRBuilderBase& builder, llvm::BinaryOperator& operation);
  std::optional<Guess> division(llvm::IRBuilderBase& builder, llvm::BinaryOperator& operation);
  std::optional<Guess> aligned(llvm::IRBuilderBase& builder, llvm::BinaryOperator& operation);
  std::optional<Guess> bits(llvm::IRBuilderBase& builder, llvm::BinaryOperator& operation);

  Ends ends(llvm::IRBuilderBase& builder, llvm::Value* value) const;
  llvm::Value* linear(llvm::IRBuilderBase& builder, llvm::Value* base, const llvm::Value* like) const;

  Shapes& shapes_;
  const Tile& tile_;
  unsigned narrower_ = 0;
};

/// A power of two that divides the value in lane 0.
std::uint64_t lane_alignment(const llvm::Value* value, const Shapes& shapes, const Tile& tile, unsigned depth = 0);

/// For a load of `array[start + id / n]`, as in upscaling and in subsampled colour, the power of two n; else zero.
unsigned lanes_for_each_element(const llvm::Instruction& load, const Shapes& shapes, const Tile& tile);

/// For an access of `array[id ^ distance]`, the partner in sorting networks and butterflies, the uniform distance.
/// Null for any other access.
llvm::Value* exchange_distance(const llvm::Instruction& access, const Shapes& shapes, const Tile& tile);

/// What an id test gives for most work-items, if its form tells: few ids equal a value or lie in a narrow band.
std::optional<bool> usual_outcome(llvm::Value* condition, const Shapes& shapes);

}  // namespace weft::compiler
