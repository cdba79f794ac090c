// Both ways of dividing keep threads and CPUs in proportion.
#include "lib/sched/partition.h"

#include <algorithm>

namespace weft::sched {

std::vector<Part> partition_by_counts(const Part& whole, std::span<const std::uint32_t> counts) {
  const std::span<const Cpu> cpus = whole.cpus;
  std::vector<Part> parts;
  std::size_t threads = 0;
  for (const std::uint32_t count : counts) {
    const std::size_t first = threads * cpus.size() / whole.threads;
    threads += count;
    const auto own = cpus.subspan(first, std::max<std::size_t>(threads * cpus.size() / whole.threads - first, 1));
    parts.push_back({count, {own.begin(), own.end()}});
  }
  return parts;
}

std::vector<Part> partition_by_domain(const Part& whole, std::size_t kind) {
  std::vector<Part> parts;
  for (const Cpu& cpu : whole.cpus) {
    if (cpu.domains[kind] == 0) return {};
    auto part =
        std::ranges::find(parts, cpu.domains[kind], [&](const Part& p) { return p.cpus.front().domains[kind]; });
    if (part == parts.end()) part = parts.emplace(part);
    part->cpus.push_back(cpu);
  }
  std::size_t cpus = 0, threads = 0;
  for (Part& part : parts) {
    cpus += part.cpus.size();
    part.threads = static_cast<std::uint32_t>(cpus * whole.threads / whole.cpus.size() - threads);
    if (part.threads == 0) return {};
    threads += part.threads;
  }
  return parts;
}

}  // namespace weft::sched
