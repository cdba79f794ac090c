// The share of the machine that control groups leave to this process.
#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace weft::sched {

struct CgroupLimits {
  std::uint64_t cpus = std::numeric_limits<std::uint64_t>::max();  ///< The quota of CPU time, rounded up.
  std::uint64_t memory_bytes = std::numeric_limits<std::uint64_t>::max();
};

/// The tightest limits of the process's groups and their ancestors, in version 1 or 2. /proc and /sys are looked for
/// under `root`.
CgroupLimits cgroup_limits(const std::string& root = "");

}  // namespace weft::sched
