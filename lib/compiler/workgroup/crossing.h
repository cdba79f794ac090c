// The values that are live at each barrier, and how each gets across.
#pragma once

#include <llvm/ADT/SetVector.h>

#include "lib/compiler/analysis/shapes.h"

namespace weft::compiler {

/// Where a value waits at a barrier. Values that are never at the same barrier may share one.
struct Slot {
  llvm::Type* type;
  bool shared;  ///< One for the group. Else there is one for each work-item.
};

struct Crossing {
  /// For each barrier, the values that are used after it: stored or recomputed.
  llvm::SmallVector<llvm::SmallVector<llvm::Instruction*>> live;

  /// For each barrier, the values that are stored: live ones, and those that others are recomputed from.
  llvm::SmallVector<llvm::SmallSetVector<llvm::Instruction*, 8>> stored;

  llvm::DenseMap<const llvm::Instruction*, unsigned> slot_of;
  llvm::SmallVector<Slot> slots;
};

llvm::SmallPtrSet<const llvm::BasicBlock*, 16> live_in_blocks(const llvm::Instruction& value);

/// `barriers` are blocks that begin with a barrier. `shapes` are those across the whole group.
Crossing plan_crossing(llvm::ArrayRef<llvm::BasicBlock*> barriers, const ControlStructure& structure,
                       const Shapes& shapes);

}  // namespace weft::compiler
