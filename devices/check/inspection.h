// The state that one run of a checked kernel hands to the `weft_rt_check_*` functions.
#pragma once

#include <vector>

#include "devices/check/reporter.h"
#include "devices/check/tracker.h"
#include "weft/command.h"

namespace weft::check {

class Inspection {
 public:
  /// `launch` is as the core gave it. All three must outlive this.
  Inspection(const KernelInfo& kernel, const compiler::CheckedKernel& checked, const driver::Launch& launch,
             std::uint32_t sub_group_size);

  /// The values of the arguments that a checked kernel has in addition.
  std::vector<std::uint64_t> extra_arguments();

  /// Returns whether the access may go ahead after all.
  bool fault(std::uint32_t site, const WorkItem& item, std::uint64_t lead, const Bytes& bytes);
  void pixel(std::uint32_t site, const WorkItem& item, std::uint32_t origin, const std::array<std::int32_t, 3>& at);
  Tracker& tracker() { return tracker_; }

 private:
  template <typename T>
  T argument(std::uint32_t index) const;

  std::vector<Allocation> allocations() const;
  compiler::ArgumentBounds bounds_of(std::uint32_t origin) const;
  bool follow_stored_pointer(std::uint32_t site, const WorkItem& item, std::uint64_t pointer, const Bytes& bytes);

  const KernelInfo& kernel_;
  const compiler::CheckedKernel& checked_;
  const driver::Launch& launch_;
  Reporter reporter_;
  Tracker tracker_;
};

}  // namespace weft::check
