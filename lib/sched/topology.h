// The machine's CPUs and what they share, as plain values.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace weft::sched {

/// NUMA nodes, then the caches from level 4 to level 1: the order of `driver::AffinityDomain`.
inline constexpr std::size_t kDomainKinds = 5;

/// A hardware thread.
struct Cpu {
  std::uint32_t id = 0;                               ///< The operating system's.
  std::array<std::uint32_t, kDomainKinds> domains{};  ///< Equal for CPUs that share the domain; zero if there is none.
};

struct Topology {
  std::vector<Cpu> cpus;  ///< Neighbours in the list are neighbours in the machine.
  bool is_this_machine = true;
  std::string model;
  std::string vendor;
  std::uint32_t clock_mhz = 0;
  std::uint32_t cache_line_bytes = 64;
  std::uint64_t cache_bytes = 0;  ///< Of the last level.
};

/// All of the machine, whatever this process may use of it. `synthetic` describes another one in hwloc's notation, such
/// as "numa:2 l3:4 core:16 pu:2". It takes milliseconds, or more on a large machine.
Topology discover_topology(const char* synthetic = nullptr);

/// Those of `cpus` that are `allowed`, with any allowed ones that they lack at the end.
std::vector<Cpu> restrict_to(std::span<const Cpu> cpus, std::span<const std::uint32_t> allowed);

}  // namespace weft::sched
