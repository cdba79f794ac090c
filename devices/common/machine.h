// What this process may use of the machine, as found when the devices are opened.
#pragma once

#include <cstdint>

#include "lib/loader/host_cpu.h"
#include "lib/sched/partition.h"
#include "weft/device_info.h"

namespace weft::cpu {

struct Machine {
  sched::Topology topology;  ///< With only the CPUs in the affinity mask.
  loader::Cpu cpu;
  std::uint32_t threads = 1;  ///< That it is right to keep busy.
  std::uint64_t memory_bytes = 0;
};

const Machine& the_machine();

/// Local memory is ordinary memory, but programs size their tiles by this, so it is what an L2 cache holds.
inline constexpr std::uint64_t kLocalMemoryBytes = std::uint64_t{512} << 10;

driver::DeviceInfo describe_device(const sched::Part& part);

}  // namespace weft::cpu
