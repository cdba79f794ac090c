// Puts topology, affinity, control groups and settings together.
#include "devices/common/machine.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string>

#include "devices/common/installation.h"
#include "lib/sched/cgroup.h"
#include "lib/support/file.h"
#include "lib/support/float_modes.h"
#include "lib/support/log.h"
#include "lib/support/thread.h"

WEFT_STORED_FIELDS(weft::sched::Cpu, id, domains);
WEFT_STORED_FIELDS(weft::sched::Topology, cpus, is_this_machine, model, vendor, clock_mhz, cache_line_bytes,
                   cache_bytes);

namespace weft::cpu {
namespace {

/// hwloc and its plugins would take most of a warm start, so their answer is kept until the next boot.
sched::Topology whole_topology() {
  const auto boot = read_file("/proc/sys/kernel/random/boot_id");
  if (!boot || std::getenv("HWLOC_SYNTHETIC") || std::getenv("HWLOC_XMLFILE")) return sched::discover_topology();
  const cache::Digest key = cache_key("topology", boot, read_file("/sys/devices/system/cpu/online"));
  if (auto known = recall<sched::Topology>(key)) return *std::move(known);
  sched::Topology topology = sched::discover_topology();
  if (topology.is_this_machine && !topology.cpus.empty()) remember(key, topology);
  return topology;
}

loader::Cpu chosen_cpu() {
  const std::string& name = settings().cpu;
  if (name.empty()) return loader::host_cpu();
  if (auto cpu = loader::named_cpu(name)) return *std::move(cpu);
  log(LogLevel::kErrors, "WEFT_CPU={} is ignored: LLVM knows no such processor", name);
  return loader::host_cpu();
}

/// A quarter is left to the host and the compiler.
std::uint64_t usable_memory(std::uint64_t limit) {
  limit = std::min(limit, static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * getpagesize());
  if (rlimit address_space{}; getrlimit(RLIMIT_AS, &address_space) == 0) {
    limit = std::min<std::uint64_t>(limit, address_space.rlim_cur);
  }
  constexpr std::uint64_t kMebibyte = 1 << 20;
  const std::uint64_t usable = limit / 4 * 3 / kMebibyte;
  const std::uint64_t wanted = settings().memory_mebibytes;
  return (wanted != 0 ? std::min(wanted, usable) : usable) * kMebibyte;
}

Machine examine_machine() {
  const DefaultFloatModes modes;
  const sched::CgroupLimits limits = sched::cgroup_limits();
  Machine machine{
      .topology = whole_topology(), .cpu = chosen_cpu(), .memory_bytes = usable_memory(limits.memory_bytes)};
  std::vector<sched::Cpu>& cpus = machine.topology.cpus;
  if (machine.topology.is_this_machine) cpus = sched::restrict_to(cpus, allowed_cpus());
  machine.threads = settings().threads;
  if (machine.threads == 0)
    machine.threads = static_cast<std::uint32_t>(std::min<std::uint64_t>(cpus.size(), limits.cpus));
  return machine;
}

/// As the PCI register has them.
std::uint32_t vendor_id(const std::string& vendor) {
  if (vendor == "GenuineIntel") return 0x8086;
  return vendor == "AuthenticAMD" ? 0x1022 : 0;
}

}  // namespace

const Machine& the_machine() {
  static const Machine kMachine = examine_machine();
  return kMachine;
}

driver::DeviceInfo describe_device(const sched::Part& part) {
  const Machine& machine = the_machine();
  const sched::Topology& topology = machine.topology;
  driver::DeviceInfo info{
      .name = topology.model.empty() ? machine.cpu.target.cpu : topology.model,
      .vendor = topology.vendor.empty() ? "unknown" : topology.vendor,
      .vendor_id = vendor_id(topology.vendor),
      .compute_units = part.threads,
      .clock_mhz = topology.clock_mhz,
      .vector_bytes = machine.cpu.vector_bytes,
      .cache_line_bytes = topology.cache_line_bytes,
      .cache_bytes = topology.cache_bytes,
      .memory_bytes = machine.memory_bytes,
      .max_allocation_bytes = machine.memory_bytes / 2,
      .local_memory_bytes = kLocalMemoryBytes,
      .sub_group_sizes = {4, 8, 16, 32, 64},
  };
  for (std::size_t kind = 0; kind < sched::kDomainKinds; ++kind) {
    if (sched::partition_by_domain(part, kind).size() > 1) {
      info.affinity_domains.push_back(static_cast<driver::AffinityDomain>(kind));
    }
  }
  return info;
}

}  // namespace weft::cpu
