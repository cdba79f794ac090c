// Cuts an item function at its barriers (continuation-based synchronisation: Karrenberg and Hack, CC 2012).
#pragma once

#include "lib/compiler/explanation.h"
#include "lib/compiler/workgroup/scratch.h"

namespace weft::compiler {

/// All that a work-item may run from the kernel's start, or from one barrier, until the next barrier or the end.
struct Region {
  llvm::Function* body = nullptr;

  /// The regions that may follow. Region 0 starts the kernel and follows none, so 0 stands for the end. If there are
  /// several, the region leaves its choice in field `kNextRegion` of the shared values, or the 0 that was there.
  llvm::SmallVector<unsigned, 2> next;
};

inline constexpr unsigned kNextRegion = 0;

struct Regions {
  llvm::SmallVector<Region> regions;
  llvm::StructType* shared = nullptr;  ///< What `kSharedIn` and `kSharedOut` point to.
  std::vector<Remark> kept;            ///< For each barrier at which work-items store values.
};

/// Uses up `item`.
Regions cut_at_barriers(llvm::Function& item, Scratch& scratch);

}  // namespace weft::compiler
