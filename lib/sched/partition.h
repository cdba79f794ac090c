// Divides threads and the CPUs that they run on among sub-devices.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lib/sched/topology.h"

namespace weft::sched {

/// There may be more threads than CPUs, or fewer.
struct Part {
  std::uint32_t threads = 0;
  std::vector<Cpu> cpus;
};

/// Neighbouring CPUs for each count of threads, in proportion. The counts add up to the whole's threads at most.
std::vector<Part> partition_by_counts(const Part& whole, std::span<const std::uint32_t> counts);

/// A part for each domain of one kind. None if the machine lacks that kind, or if a part would have no thread.
std::vector<Part> partition_by_domain(const Part& whole, std::size_t kind);

}  // namespace weft::sched
