// Turns a kernel, its arguments and a range into a launch for the driver.
#pragma once

#include <array>
#include <cstddef>

#include "src/core/kernel.h"
#include "src/core/work.h"

namespace weft {

/// A range as the application gave it.
struct NdRange {
  using Sizes = std::array<std::size_t, 3>;

  /// Checks what does not depend on the kernel. Any of the arrays may be null.
  NdRange(cl_uint dimensions, const std::size_t* offset, const std::size_t* global, const std::size_t* local);

  bool is_empty() const { return global[0] == 0 || global[1] == 0 || global[2] == 0; }

  cl_uint dimensions;
  Sizes offset{};
  Sizes global{1, 1, 1};
  Sizes local{1, 1, 1};
  bool has_local;
};

/// Checks the range against the kernel, and has the driver choose the group size if neither of them names one.
NdRange::Sizes choose_group_size(const KernelCode& code, const NdRange& range);

/// An empty range leaves `work` without a step.
void describe_launch(Work& work, const Kernel& kernel, const Arguments& arguments, const NdRange& range);

}  // namespace weft
