// Topologies, sub-devices and control groups, on machines that are only described.
#include <gtest/gtest.h>

#include <set>

#include "lib/sched/cgroup.h"
#include "lib/sched/partition.h"
#include "tests/unit/temporary_folder.h"

namespace weft::sched {
namespace {

constexpr std::size_t kNuma = 0, kL4 = 1, kL3 = 2, kL2 = 3;

const Topology& large_machine() {
  static const Topology kMachine = discover_topology("pack:2 numa:1 l3:8(size=32MiB) l2:8 core:1 pu:2");
  return kMachine;
}

std::vector<std::uint32_t> ids(const std::vector<Cpu>& cpus) {
  std::vector<std::uint32_t> result;
  for (const Cpu& cpu : cpus) result.push_back(cpu.id);
  return result;
}

TEST(Topology, DividesALargeMachineByItsDomains) {
  const Part whole{256, large_machine().cpus};
  ASSERT_EQ(whole.cpus.size(), 256U);
  EXPECT_FALSE(large_machine().is_this_machine);
  EXPECT_EQ(large_machine().cache_bytes, 32U << 20);
  EXPECT_TRUE(partition_by_domain(whole, kL4).empty());
  for (const auto& [kind, count] : {std::pair{kNuma, 2U}, {kL3, 16U}, {kL2, 128U}}) {
    const std::vector<Part> parts = partition_by_domain(whole, kind);
    ASSERT_EQ(parts.size(), count);
    std::set<std::uint32_t> seen;
    for (const Part& part : parts) {
      EXPECT_EQ(part.threads, 256 / count);
      for (const Cpu& cpu : part.cpus) seen.insert(cpu.id);
    }
    EXPECT_EQ(seen.size(), 256U);
  }
  EXPECT_EQ(partition_by_domain(partition_by_domain(whole, kNuma).at(1), kL3).size(), 8U);
}

TEST(Topology, SharesOutThreadsInProportionToCpus) {
  EXPECT_EQ(partition_by_domain({6, large_machine().cpus}, kNuma).at(1).threads, 3U);
  EXPECT_TRUE(partition_by_domain({6, large_machine().cpus}, kL3).empty());

  const std::vector<Cpu> cpus = restrict_to(large_machine().cpus, std::vector{2U, 3U, 200U, 999U});
  const std::vector counts{1U, 2U};
  EXPECT_EQ(ids(partition_by_counts({4, cpus}, counts).at(1).cpus), (std::vector{3U, 200U}));
  EXPECT_EQ(ids(partition_by_counts({16, cpus}, counts).at(1).cpus), (std::vector{2U}));
  EXPECT_EQ(ids(partition_by_counts({2, cpus}, std::vector{1U, 1U}).at(1).cpus), (std::vector{200U, 999U}));
}

TEST(Cgroup, TakesTheTightestLimitOfVersionTwo) {
  const test::TemporaryFolder root;
  root.write("proc/self/cgroup", "0::/outer/in:ner\n");
  root.write("sys/fs/cgroup/outer/cpu.max", "250000 100000\n");
  root.write("sys/fs/cgroup/outer/memory.max", "max\n");
  root.write("sys/fs/cgroup/outer/in:ner/cpu.max", "max 100000\n");
  root.write("sys/fs/cgroup/outer/in:ner/memory.max", "1073741824\n");
  EXPECT_EQ(cgroup_limits(root.path()).cpus, 3U);
  EXPECT_EQ(cgroup_limits(root.path()).memory_bytes, 1U << 30);
}

TEST(Cgroup, FindsAContainersOwnGroupInVersionOne) {
  const test::TemporaryFolder root;
  root.write("proc/self/cgroup", "4:memory:/docker/abc\n3:cpuacct,cpu:/docker/abc\n1:name=systemd:/\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  root.write("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "4096\n");
  EXPECT_EQ(cgroup_limits(root.path()).cpus, 1U);
  EXPECT_EQ(cgroup_limits(root.path()).memory_bytes, 4096U);

  root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cgroup_limits(root.path()).cpus, CgroupLimits().cpus);
}

}  // namespace
}  // namespace weft::sched
