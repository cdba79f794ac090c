// Builds a kernel's entry point: the loops over groups, and over each region's work-items.
#pragma once

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/workgroup/regions.h"

namespace weft::compiler {

/// A function with an item function's parameters that runs a whole tile, given the ids of its first work-item.
struct TileCode {
  llvm::Function* function = nullptr;
  Tile tile;
};

struct RegionCode {
  /// Runs the whole tiles, unless it refuses them. May be absent.
  TileCode fast;

  /// Runs what is left: it is one row, no wider than the fast tile. Absent if nothing can be left.
  TileCode general;

  /// All work-items would do the same, so one does.
  bool once = false;

  /// A work-item may wait in a loop for another. There is no fast code.
  bool waits = false;

  /// The general code is resumable.
  bool yields = false;
};

/// Defines `kKernelEntrySymbol`, with all regions inlined, and says what scratch memory it needs.
std::pair<llvm::Function*, ScratchNeeds> build_entry(const Regions& regions, llvm::ArrayRef<RegionCode> code,
                                                     const Geometry& geometry, const Variant& variant,
                                                     const Scratch& scratch);

}  // namespace weft::compiler
