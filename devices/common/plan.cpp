// A chosen group divides the range, is wide in dimension 0, and is small enough that every thread gets several.
#include "devices/common/plan.h"

#include <algorithm>
#include <bit>

namespace weft::cpu {
namespace {

constexpr std::uint64_t kPreferredItems = 256;
constexpr std::uint64_t kGroupsPerThread = 4;

/// Groups are limited so that their private memory stays within this, which leaves room for the compiler's padding.
constexpr std::uint64_t kGroupPrivateBytes = kMaxScratchBytes / 4;

/// The largest divisor of `size` up to `limit`. It is made of whole vectors if the size is.
std::uint64_t largest_divisor(std::uint64_t size, std::uint64_t limit, std::uint64_t lanes) {
  const std::uint64_t step = size % lanes == 0 && lanes <= limit ? lanes : 1;
  std::uint64_t divisor = std::min(size, limit) / step * step;
  while (divisor > step && size % divisor != 0) divisor -= step;
  return std::max(divisor, step);
}

std::array<std::uint64_t, 3> choose_group(const std::array<std::uint64_t, 3>& global_size, std::uint64_t limit,
                                          std::uint64_t lanes, std::uint64_t threads) {
  std::uint64_t items = 1;
  for (const std::uint64_t size : global_size) items *= std::min<std::uint64_t>(size, 1 << 20);
  std::uint64_t room = std::min({limit, kPreferredItems, std::max(lanes, items / (threads * kGroupsPerThread))});
  std::array<std::uint64_t, 3> group{};
  for (std::size_t d = 0; d < 3; ++d) {
    group[d] = largest_divisor(global_size[d], room, d == 0 ? lanes : 1);
    room /= group[d];
  }
  return group;
}

}  // namespace

driver::Plan plan_groups(const KernelInfo& kernel, const driver::PlanRequest& request, std::uint32_t sub_group_size,
                         std::uint32_t threads) {
  driver::Plan plan{.group_size = request.group_size,
                    .sub_group_size = sub_group_size,
                    .max_group_size = kMaxGroupSize,
                    .preferred_multiple = sub_group_size};
  if (kernel.private_bytes > kGroupPrivateBytes / kMaxGroupSize) {
    plan.max_group_size = static_cast<std::uint32_t>(
        std::bit_floor(std::max<std::uint64_t>(kGroupPrivateBytes / kernel.private_bytes, 1)));
  }
  if (plan.group_size[0] != 0) return plan;
  if (kernel.required_group_size[0] != 0) {
    std::ranges::copy(kernel.required_group_size, plan.group_size.begin());
  } else {
    plan.group_size = choose_group(request.global_size, plan.max_group_size, sub_group_size, threads);
  }
  return plan;
}

}  // namespace weft::cpu
