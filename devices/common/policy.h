// All that differs between the CPU drivers: how they cut a range, and what they compile a kernel for.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lib/compiler/variant.h"
#include "weft/command.h"
#include "weft/kernel_info.h"

namespace weft::cpu {

using Sizes = std::array<std::uint64_t, 3>;

/// Each call is on the path of every enqueue.
class Policy {
 public:
  /// Of a kernel that requires none.
  virtual std::uint32_t sub_group_size() const = 0;

  /// The groups to run a kernel in that cannot tell. They need not divide the range, and may exceed `kMaxGroupSize`.
  virtual Sizes blocks(const WeftLaunch& range) const = 0;

  /// Whether groups of one work-item are run as `Variant::single_item_groups` says.
  virtual bool merges_single_items() const { return false; }

  /// Code that can run any launch.
  virtual compiler::Variant general_variant() const = 0;

  /// Adds to the general variant what is worth knowing of this launch, and likely to hold for many others.
  virtual void specialize(compiler::Variant& variant, const KernelInfo& kernel, const driver::Launch& launch) const = 0;

  /// A `weft_rt_*` function that only this driver's kernels call, or null.
  virtual const void* host_function(std::string_view /*name*/) const { return nullptr; }

 protected:
  ~Policy() = default;
};

}  // namespace weft::cpu
