// A variant knows only what many launches share. Sizes and arguments are left to the exact variants of hot kernels.
#include "devices/pthread/policy.h"

#include <algorithm>
#include <bit>
#include <span>

#include "devices/common/shape.h"
#include "lib/support/arithmetic.h"

namespace weft::pthread {
namespace {

using driver::MemoryUse;

/// Enough that stealing can even out blocks of unequal cost.
constexpr std::uint64_t kBlocksPerThread = 32;

/// Rows up to this long stay whole, and the code knows their length.
constexpr std::uint64_t kShortRow = 256;

/// Longer rows are cut at multiples of the first, which is a whole number of vectors of any width.
constexpr std::uint64_t kRowStep = 64;
constexpr std::uint64_t kMaxRow = 16384;

/// Work-items above one another can share loads, so blocks are this high if that leaves enough of them.
constexpr std::uint64_t kRows = 8;
constexpr std::uint64_t kFewRows = 4;

/// Counts of blocks matter only while they are small, so they are capped, against overflow.
std::uint64_t capped(std::uint64_t count) { return std::min<std::uint64_t>(count, 1 << 20); }

bool are_small(std::span<const MemoryUse> memory) {
  return std::ranges::all_of(memory,
                             [](const MemoryUse& use) { return use.bounded && use.size <= compiler::kSmallLimit; });
}

/// Memory whose address the application knows may also be reached through a pointer that is stored somewhere.
bool are_disjoint(std::span<const MemoryUse> memory) {
  for (std::size_t i = 0; i < memory.size(); ++i) {
    const MemoryUse& use = memory[i];
    if (!use.bounded || use.exposed) return false;
    for (const MemoryUse& other : memory.first(i)) {
      if (use.begin < other.begin + other.size && other.begin < use.begin + use.size) return false;
    }
  }
  return true;
}

bool has_small_ids(const WeftLaunch& range) {
  for (std::size_t d = 0; d < 3; ++d) {
    const std::uint64_t size = range.global_size[d];
    if (size > compiler::kSmallLimit || range.global_offset[d] > compiler::kSmallLimit - size) return false;
  }
  return true;
}

}  // namespace

cpu::Sizes Policy::blocks(const WeftLaunch& range) const {
  const auto [row, rows, slices] = std::to_array(range.global_size);
  const auto bands = [&](std::uint64_t height) { return capped(divide_up(rows, height)) * capped(slices); };
  const std::uint64_t most_columns = row <= kShortRow ? 1 : capped(row / kRowStep);

  std::uint64_t height = 1;
  if (rows > 1) {
    // Very short rows make higher blocks, or a block would cost more than its work.
    for (height = std::max(kRows, std::bit_floor(kShortRow / row)); height > kFewRows; height /= 2) {
      const bool fits = height <= rows && (rows % height == 0 || rows % kFewRows != 0);
      if (fits && bands(height) * most_columns >= 4ULL * threads_) break;
    }
    if (height > rows || bands(height) * most_columns < threads_) height = 1;
  }

  const std::uint64_t wanted = threads_ == 1 ? 1 : kBlocksPerThread * threads_;
  if (row <= kShortRow && bands(height) >= threads_) return {row, height, 1};
  const std::uint64_t even = std::min(divide_up(row, divide_up(wanted, bands(height))), kMaxRow);
  std::uint64_t width = std::max(kRowStep, std::bit_floor(even));
  // A few work-items may each be a long job, so even they are spread over the threads.
  while (width > 1 && capped(divide_up(row, width)) * bands(height) < threads_) width /= 2;
  return {std::min(width, row), height, 1};
}

void Policy::specialize(compiler::Variant& variant, const KernelInfo& kernel, const driver::Launch& launch) const {
  const WeftLaunch& range = launch.range;
  for (std::size_t d = 0; d < 3; ++d) variant.group_size[d] = cpu::uniform_group_size(range, d);
  if (!kernel.observes_groups || variant.single_item_groups) {
    const bool has_rows = range.global_size[1] > 1 || range.global_size[2] > 1;
    const bool whole_short_rows = has_rows && range.group_count[0] == 1 && range.global_size[0] <= kShortRow;
    if (!whole_short_rows) variant.group_size[0] = 0;
  }
  variant.zero_offset = (range.global_offset[0] | range.global_offset[1] | range.global_offset[2]) == 0;
  variant.small_ids = has_small_ids(range);
  variant.small_buffers = are_small(launch.memory);
  variant.disjoint_buffers = are_disjoint(launch.memory);
}

}  // namespace weft::pthread
