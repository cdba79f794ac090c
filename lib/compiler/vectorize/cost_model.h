// Estimates the cycles that a region takes for each work-item, to choose its tile.
#pragma once

#include "lib/compiler/analysis/shapes.h"

namespace weft::compiler {

class Machine;

inline constexpr std::int64_t kLineBytes = 64;

struct Estimate {
  double cycles = 0;        ///< For a whole tile.
  double instructions = 0;  ///< Of machine code, which is what takes time to compile.
};

/// `shapes` may be those of another width, since only the lane dimension and whether there are rows decide them.
Estimate estimate(const ControlStructure& structure, const Shapes& shapes, const Tile& tile, const Machine& machine);

/// A division or a square root.
bool is_slow_arithmetic(const llvm::Instruction& instruction);

/// Roughly, in cycles.
double latency(const llvm::Instruction& instruction);

}  // namespace weft::compiler
