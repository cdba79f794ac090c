// The form that a kernel has between inlining and vectorization: a function of one work-item.
#pragma once

#include <llvm/IR/Function.h>

#include <optional>

namespace weft::compiler {

/// The parameters of an item function and of each region cut from it. The last four have one for each dimension.
enum ItemParameter : unsigned {
  kArguments,
  kLaunch,
  kScratch,
  kSharedIn,   ///< The group-uniform values that the last region left.
  kSharedOut,  ///< Where this region leaves its own.
  kGroupId,
  kLocalSize = kGroupId + 3,
  kLocalId = kLocalSize + 3,
  kGlobalId = kLocalId + 3,
  kItemParameterCount = kGlobalId + 3,
};

/// What a region returns.
enum RegionStatus : unsigned {
  kDone,
  kRefused,  ///< A speculation failed before anything was changed: run these work-items with the general code.
  kRowDone,  ///< The work-items after these in their row have nothing to do.
  kYielded,  ///< They wait for others: call again when those have had a turn.
};

/// The work-items that run in lock-step: `rows` vectors of `width` lanes.
struct Tile {
  unsigned width = 1;
  unsigned rows = 1;
  unsigned lane_dimension = 0;
  unsigned row_dimension = 1;

  /// The leading lanes that hold work-items, or zero if the end of the row decides that at run time.
  unsigned live = width;

  unsigned items() const { return width * rows; }
  unsigned last_lane() const { return (live != 0 ? live : width) - 1; }
};

/// Says that `parameter` grows by one with each work-item along `dimension`, from a multiple of `alignment`.
void mark_id(llvm::Argument& parameter, unsigned dimension, std::uint64_t alignment);

std::optional<unsigned> id_dimension(const llvm::Argument& parameter);
std::uint64_t id_alignment(const llvm::Argument& parameter);

/// Says that `parameter` may differ between any two work-items.
void mark_varying(llvm::Argument& parameter);
bool is_marked_varying(const llvm::Argument& parameter);

/// A copy of `function` in the same module.
llvm::Function& clone(llvm::Function& function, const llvm::Twine& name);

}  // namespace weft::compiler
