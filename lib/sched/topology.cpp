// The only file that speaks to hwloc.
#include "lib/sched/topology.h"

#include <hwloc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>

#include "lib/support/file.h"

namespace weft::sched {
namespace {

constexpr std::array<hwloc_obj_type_t, kDomainKinds> kDomainTypes = {
    HWLOC_OBJ_NUMANODE, HWLOC_OBJ_L4CACHE, HWLOC_OBJ_L3CACHE, HWLOC_OBJ_L2CACHE, HWLOC_OBJ_L1CACHE};

hwloc_obj_t domain_of(hwloc_topology_t machine, hwloc_obj_t cpu, hwloc_obj_type_t type) {
  return hwloc_get_next_obj_covering_cpuset_by_type(machine, cpu->cpuset, type, nullptr);
}

std::string inherited_info(hwloc_obj_t object, const char* name) {
  for (; object; object = object->parent) {
    if (const char* text = hwloc_obj_get_info_by_name(object, name)) {
      const std::string padded = text;
      return padded.substr(0, padded.find_last_not_of(' ') + 1);
    }
  }
  return {};
}

std::uint32_t clock_mhz() {
  if (const auto kilohertz = read_file("/sys/devices/system/cpu/cpu0/cpufreq/cpuinfo_max_freq")) {
    return static_cast<std::uint32_t>(std::strtoul(kilohertz->c_str(), nullptr, 10) / 1000);
  }
  // Virtual machines have no frequency driver.
  const std::string text = read_file("/proc/cpuinfo").value_or("");
  const std::size_t colon = text.find(':', text.find("cpu MHz"));
  return colon == std::string::npos ? 0 : static_cast<std::uint32_t>(std::strtoul(&text[colon + 1], nullptr, 10));
}

}  // namespace

Topology discover_topology(const char* synthetic) {
  hwloc_topology_t machine = nullptr;
  if (hwloc_topology_init(&machine) != 0) throw std::bad_alloc();
  const std::unique_ptr<hwloc_topology, void (*)(hwloc_topology_t)> owner(machine, hwloc_topology_destroy);
  hwloc_topology_set_flags(machine, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED | HWLOC_TOPOLOGY_FLAG_DONT_CHANGE_BINDING);
  if (synthetic) hwloc_topology_set_synthetic(machine, synthetic);

  Topology result{.clock_mhz = clock_mhz()};
  if (hwloc_topology_load(machine) != 0) return result;
  result.is_this_machine = hwloc_topology_is_thissystem(machine) != 0;

  for (hwloc_obj_t unit = nullptr; (unit = hwloc_get_next_obj_by_type(machine, HWLOC_OBJ_PU, unit));) {
    Cpu& cpu = result.cpus.emplace_back(Cpu{.id = unit->os_index});
    for (std::size_t kind = 0; kind < kDomainKinds; ++kind) {
      const hwloc_obj* domain = domain_of(machine, unit, kDomainTypes[kind]);
      if (!domain) continue;
      cpu.domains[kind] = domain->logical_index + 1;
      if (hwloc_obj_type_is_cache(domain->type) && domain->attr->cache.size > result.cache_bytes) {
        result.cache_bytes = domain->attr->cache.size;
        if (domain->attr->cache.linesize != 0) result.cache_line_bytes = domain->attr->cache.linesize;
      }
    }
  }
  hwloc_obj_t first = hwloc_get_obj_by_type(machine, HWLOC_OBJ_PU, 0);
  result.model = inherited_info(first, "CPUModel");
  result.vendor = inherited_info(first, "CPUVendor");
  return result;
}

std::vector<Cpu> restrict_to(std::span<const Cpu> cpus, std::span<const std::uint32_t> allowed) {
  std::vector<Cpu> result;
  for (const Cpu& cpu : cpus) {
    if (std::ranges::count(allowed, cpu.id) != 0) result.push_back(cpu);
  }
  for (const std::uint32_t id : allowed) {
    if (std::ranges::count(cpus, id, &Cpu::id) == 0) result.push_back({.id = id});
  }
  return result;
}

}  // namespace weft::sched
