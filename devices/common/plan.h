// Chooses the size of work-groups where the application leaves that open.
#pragma once

#include <cstdint>

#include "weft/driver.h"

namespace weft::cpu {

/// What one thread may need for the local and private memory of one group.
inline constexpr std::uint64_t kMaxScratchBytes = std::uint64_t{1} << 30;

driver::Plan plan_groups(const KernelInfo& kernel, const driver::PlanRequest& request, std::uint32_t sub_group_size,
                         std::uint32_t threads);

}  // namespace weft::cpu
