// The groups that the drivers choose, and what the production driver promises the compiler.
#include "devices/pthread/policy.h"

#include <gtest/gtest.h>

#include <random>

#include "devices/common/plan.h"
#include "lib/support/arithmetic.h"

namespace weft::pthread {
namespace {

using cpu::Sizes;

WeftLaunch range_of(const Sizes& global, const Sizes& group = {1, 1, 1}) {
  WeftLaunch range{};
  for (std::size_t d = 0; d < 3; ++d) {
    range.global_size[d] = global[d];
    range.group_size[d] = group[d];
    range.group_count[d] = divide_up(global[d], group[d]);
  }
  return range;
}

compiler::Variant variant_of(const driver::Launch& launch, bool observes_groups = true) {
  compiler::Variant variant;
  Policy(2, 8, 0).specialize(variant, {.observes_groups = observes_groups}, launch);
  return variant;
}

Sizes random_sizes(std::mt19937& random) {
  const auto size = [&] { return random() % 3 == 0 ? 1 : 1 + random() % (std::uint64_t{1} << random() % 16); };
  return {size(), size(), size()};
}

TEST(Plan, ChosenGroupsDivideTheRangeAndKeepToTheLimit) {
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round) {
    const Sizes global = random_sizes(random);
    const KernelInfo kernel{.private_bytes = std::uint64_t{1} << random() % 30};
    const driver::Plan plan = cpu::plan_groups(kernel, {3, global}, 8, 4);
    for (std::size_t d = 0; d < 3; ++d) ASSERT_EQ(global[d] % plan.group_size[d], 0U);
    ASSERT_LE(plan.group_size[0] * plan.group_size[1] * plan.group_size[2], plan.max_group_size);
    ASSERT_LE(plan.max_group_size * kernel.private_bytes, cpu::kMaxScratchBytes);
  }
  EXPECT_EQ(cpu::plan_groups({}, {1, {1000000, 1, 1}}, 8, 2).group_size, (Sizes{200, 1, 1}));
  EXPECT_EQ(cpu::plan_groups({.required_group_size = {3, 2, 1}}, {2, {6, 6, 1}}, 8, 2).group_size, (Sizes{3, 2, 1}));
}

TEST(Policy, EveryThreadGetsABlock) {
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round) {
    const std::uint32_t threads = 1 + random() % (1U << random() % 9);
    const Sizes global = random_sizes(random), block = Policy(threads, 8, 0).blocks(range_of(global));
    std::uint64_t blocks = 1;
    for (std::size_t d = 0; d < 3; ++d) {
      ASSERT_TRUE(block[d] >= 1 && block[d] <= global[d]);
      blocks *= divide_up(global[d], block[d]);
    }
    ASSERT_GE(blocks, std::min<std::uint64_t>(threads, global[0] * global[1] * global[2]));
  }
}

TEST(Policy, KnowsOnlyGroupSizesThatHoldForAllGroups) {
  using Known = std::array<std::uint32_t, 3>;
  EXPECT_EQ(variant_of({.range = range_of({64, 10, 1}, {16, 4, 1})}).group_size, (Known{16, 0, 1}));
  EXPECT_EQ(variant_of({.range = range_of({4096, 64, 1}, {1024, 8, 1})}, false).group_size, (Known{0, 8, 1}));
  EXPECT_EQ(variant_of({.range = range_of({100, 64, 1}, {100, 8, 1})}, false).group_size, (Known{100, 8, 1}));
}

TEST(Policy, IdsAreSmallUpToTheLimit) {
  driver::Launch launch{.range = range_of({1, 10, 1})};
  EXPECT_TRUE(variant_of(launch).zero_offset);
  for (const auto& [offset, small] : {std::pair{compiler::kSmallLimit - 10, true},
                                      {compiler::kSmallLimit - 9, false},
                                      {~std::uint64_t{0} - 10, false}}) {
    launch.range.global_offset[1] = offset;
    EXPECT_EQ(variant_of(launch).small_ids, small);
    EXPECT_FALSE(variant_of(launch).zero_offset);
  }
}

TEST(Policy, BuffersAreDisjointAndSmallOnlyIfThatIsKnown) {
  std::byte bytes[32];
  const auto with = [&](driver::MemoryUse second) {
    const driver::MemoryUse memory[] = {{bytes, 16}, {}, second};
    return variant_of({.range = range_of({1, 1, 1}), .memory = memory});
  };
  EXPECT_TRUE(with({bytes + 16, 16}).disjoint_buffers);
  EXPECT_TRUE(with({bytes + 16, 16}).small_buffers);
  EXPECT_FALSE(with({bytes + 15, 16}).disjoint_buffers);
  EXPECT_FALSE(with({.begin = bytes + 16, .size = 16, .exposed = true}).disjoint_buffers);
  EXPECT_FALSE(with({.begin = bytes + 16, .bounded = false}).disjoint_buffers);
  EXPECT_FALSE(with({.begin = bytes + 16, .bounded = false}).small_buffers);
  EXPECT_FALSE(with({bytes + 16, compiler::kSmallLimit + 1}).small_buffers);
}

}  // namespace
}  // namespace weft::pthread
