// Turns the regions of a kernel into code for whole tiles of work-items.
#pragma once

#include "lib/compiler/explanation.h"
#include "lib/compiler/workgroup/entry.h"

namespace weft::compiler {

class Machine;
class Optimizer;

class Vectorizer {
 public:
  struct Options {
    const Machine& machine;
    Optimizer& optimizer;
    const Geometry& geometry;
    unsigned width;   ///< Zero to choose one for each region.
    bool sub_groups;  ///< Each vector is a sub-group.
    bool small_global_memory;
    std::vector<Remark>* remarks;  ///< May be null.
  };

  explicit Vectorizer(const Options& options) : options_(options) {}

  RegionCode vectorize(llvm::Function& region);

 private:
  Options options_;
};

/// Keeps masks as wide as the data between blocks, on a machine without mask registers.
void prepare_masks(llvm::Function& function, const Machine& machine);

}  // namespace weft::compiler
