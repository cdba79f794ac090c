// Turns the regions of a kernel into code for whole tiles of work-items.
#pragma once

#include <set>

#include "lib/compiler/explanation.h"
#include "lib/compiler/workgroup/entry.h"

namespace weft::compiler {

struct Estimate;
class Machine;
class Optimizer;

class Vectorizer {
 public:
  struct Options {
    const Machine& machine;
    Optimizer& optimizer;
    const Geometry& geometry;
    unsigned width;           ///< Zero to choose one for each region.
    unsigned sub_group_size;  ///< The width of the regions that have sub-group operations.
    bool small_global_memory;
    bool hot;  ///< The kernel has already run for long, so time to compile counts for less.
    llvm::ArrayRef<TileStep> steps;
    std::vector<Remark>* remarks;  ///< May be null.
  };

  explicit Vectorizer(const Options& options) : options_(options) {}

  RegionCode vectorize(llvm::Function& region);

  /// The further steps that some region so far could take.
  std::vector<TileStep> possible_steps() const { return {possible_steps_.begin(), possible_steps_.end()}; }

 private:
  /// A copy of a region, rewritten for a tile but still scalar.
  struct Version {
    llvm::Function* function;
    bool may_refuse = false;
    unsigned widest = ~0U;
    unsigned narrower = 0;
  };

  Version prepare(llvm::Function& region, const Tile& tile, bool fast);
  Tile choose_tile(llvm::Function& region);
  Tile fit(Tile tile) const;
  Estimate estimate(const Version& version, const Tile& tile) const;
  RegionCode build(llvm::Function& region, Tile tile);
  TileCode finish(const Version& version, const Tile& tile, std::vector<Remark>* remarks);
  llvm::Function& wide_callee(llvm::Function& callee, unsigned width);

  Options options_;
  std::set<TileStep> possible_steps_;
  llvm::DenseMap<std::pair<llvm::Function*, unsigned>, llvm::Function*> wide_callees_;
};

/// Reorders blocks that need more vector registers than there are.
void relieve_pressure(llvm::Function& function, const Machine& machine);

/// Adds up the invariant terms of each integer sum before its loop.
void hoist_sums(llvm::Function& function);

/// Adds the terms of each short integer sum in the order in which they become ready.
void order_sums(llvm::Function& function);

/// Makes one instruction of each bitwise function of three vectors, on a machine that has such an instruction.
void merge_logic(llvm::Function& function, const Machine& machine);

/// Reads the lanes of a vector of bytes from memory, where they address a store each.
void stage_lanes(llvm::Function& function);

/// Keeps masks as wide as the data between blocks, on a machine without mask registers.
void prepare_masks(llvm::Function& function, const Machine& machine);

}  // namespace weft::compiler
