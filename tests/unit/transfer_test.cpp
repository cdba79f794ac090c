// Random copies and fills, in random pieces, against a loop over their bytes.
#include "devices/common/transfer.h"

#include <gtest/gtest.h>

#include <random>

namespace weft::cpu {
namespace {

class TransferTest : public testing::Test {
 protected:
  std::size_t up_to(std::size_t limit) { return 1 + random_() % limit; }

  std::vector<std::byte> noise(std::size_t size) {
    std::vector<std::byte> bytes(size);
    for (std::size_t i = 0, salt = random_(); i < size; ++i) bytes[i] = static_cast<std::byte>((i + salt) % 251);
    return bytes;
  }

  driver::Extent random_extent(std::size_t unit) {
    return {unit * up_to((up_to(8) == 1 ? 80000 : 200) / unit), up_to(3), up_to(3)};
  }

  /// Half of all pitches leave no gap.
  driver::Strided random_layout(const driver::Extent& extent, std::vector<std::byte>& memory) {
    const std::size_t row_pitch = extent[0] + up_to(2) - 1, slice_pitch = row_pitch * extent[1] + up_to(2) - 1;
    memory = noise(slice_pitch * extent[2] + 2);
    return {memory.data() + 1, row_pitch, slice_pitch};
  }

  template <typename Source>
  void check(const Transfer& transfer, driver::Strided to, driver::Extent extent, std::vector<std::byte>& memory,
             Source source) {
    std::vector<std::byte> expected = memory;
    for (std::size_t z = 0; z < extent[2]; ++z) {
      for (std::size_t y = 0; y < extent[1]; ++y) {
        for (std::size_t x = 0; x < extent[0]; ++x)
          expected[1 + x + y * to.row_pitch + z * to.slice_pitch] = source(x, y, z);
      }
    }
    for (std::uint64_t end = transfer.pieces(), first = 0; end > 0; end = first) {
      first = end - up_to(end);
      transfer.run(first, end);
    }
    ASSERT_TRUE(memory == expected) << extent[0] << "x" << extent[1] << "x" << extent[2];
  }

 private:
  std::mt19937 random_{1};
};

TEST_F(TransferTest, Copies) {
  for (int round = 0; round < 100; ++round) {
    const driver::Extent extent = random_extent(1);
    std::vector<std::byte> target, source;
    const driver::Strided to = random_layout(extent, target), from = random_layout(extent, source);
    check(Transfer(driver::Copy{to, from, extent}), to, extent, target,
          [&](std::size_t x, std::size_t y, std::size_t z) {
            return from.base[x + y * from.row_pitch + z * from.slice_pitch];
          });
  }
}

TEST_F(TransferTest, Fills) {
  for (int round = 0; round < 100; ++round) {
    driver::Fill fill{.pattern_size = up_to(round % 2 ? 4 : driver::kMaxPatternBytes)};
    std::ranges::copy(noise(fill.pattern_size), fill.pattern.begin());
    std::vector<std::byte> target;
    fill.extent = random_extent(fill.pattern_size);
    fill.to = random_layout(fill.extent, target);
    check(Transfer(fill), fill.to, fill.extent, target,
          [&](std::size_t x, std::size_t, std::size_t) { return fill.pattern[x % fill.pattern_size]; });
  }
}

TEST_F(TransferTest, ACopyOntoItselfIsNoWork) {
  std::byte byte{};
  EXPECT_EQ(Transfer(driver::Copy{{&byte}, {&byte}, {1, 1, 1}}).pieces(), 0U);
}

}  // namespace
}  // namespace weft::cpu
