// The steps from a region's scalar code to a tile's vector code. Each has a file of its own.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/explanation.h"

namespace weft::compiler {

class Machine;

/// On an access: it is the seldom-taken side of a test at run time, so its code should be short rather than fast.
inline constexpr const char* kRareAccess = "weft.rare";

enum class RowStop : std::uint8_t { kNone, kAtBound, kAfterFirst };

/// Has `region` return `kRowDone` once an id has passed the bounds that guard its effects.
RowStop stop_rows_early(llvm::Function& region, const Tile& tile);

/// Whether an instruction of a region does anything but pass on group-uniform values, which any one work-item can do.
bool is_effect(const llvm::Instruction& instruction);

struct Speculation {
  bool may_refuse = false;
  bool frees_loads = false;  ///< A load in a loop has lost its guard, and may be invariant.
  unsigned widest = ~0U;     ///< The width beyond which its assumptions would often fail.
  unsigned narrower = 0;     ///< A width at which it would assume more, if any.
};

/// Assumes what is true for most tiles and can be tested before any effect, and returns `kRefused` if it is not.
Speculation speculate(llvm::Function& region, const Tile& tile);

/// Rewrites what is certain to be linear or uniform in a tile, though no single step of arithmetic shows it.
void resolve_aligned_arithmetic(llvm::Function& function, const Tile& tile);

/// Leaves `access` to the rare case that `condition` fails, and returns the copy that runs otherwise.
llvm::Instruction& version_access(llvm::Instruction& access, llvm::Value* condition);

/// Puts a contiguous or uniform access, and a test, before each scattered one that is often so. Returns the width
/// beyond which those tests would often fail.
unsigned version_accesses(llvm::Function& function, const Tile& tile);

/// Merges neighbouring scattered accesses into vector ones.
void combine_accesses(llvm::Function& function, const Tile& tile);

/// Splits uniform vector loads that feed broadcasts, and turns scattered loads of three bytes into loads of integers.
void reshape_vector_loads(llvm::Function& function, const Tile& tile);

/// Puts a copy without masks before each loop that lanes leave only near its end.
void peel_full_turns(llvm::Function& function, const Tile& tile);

/// Prefetches for the groups that follow, which are `group_width` work-items wide.
void prefetch_later_groups(llvm::Function& region, const Tile& tile, unsigned group_width);

/// Prefetches for later turns of the loops that take long steps through global memory.
void prefetch_later_turns(llvm::Function& region, const Tile& tile);

/// Replaces divergent branches by masks.
void linearize(llvm::Function& function, const Tile& tile, std::vector<Remark>* remarks = nullptr);

struct WideningContext {
  const Machine& machine;

  /// The function that computes `callee` for `width` lanes. Its last parameter is their mask.
  llvm::function_ref<llvm::Function&(llvm::Function& callee, unsigned width)> wide_callee;

  std::vector<Remark>* remarks = nullptr;
};

/// A new function that does for a whole tile what the linearized `function` does for one work-item. Parameters that
/// are marked as varying, and then the result, become vectors. `row_length` is needed if the tile's `live` is zero.
llvm::Function& widen(llvm::Function& function, const Tile& tile, const WideningContext& context,
                      llvm::function_ref<llvm::Value*(llvm::IRBuilderBase&)> row_length = nullptr);

void remove_dead_code(llvm::Function& function);

/// Appends a remark about the source line of `instruction`, if there is a list.
void add_remark(std::vector<Remark>* remarks, const llvm::Instruction& instruction, Remark::Kind kind,
                std::int64_t amount = 0);

}  // namespace weft::compiler
