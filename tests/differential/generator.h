// Makes random kernels whose results the language fixes: no races, no undefined operations, no access out of bounds.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace weft::test {

/// The words of `out` for each work-item, and the words and bytes of input for each.
inline constexpr std::size_t kOutputs = 26;
inline constexpr std::size_t kInputs = 8;
inline constexpr std::size_t kCounters = 32;

/// The kernel is `k(global uint* out, global uint* counters, global const uint* in, local uint* spare, int limit,
/// uint key)`. `spare` has a word for each work-item of a group.
struct RandomKernel {
  std::string source;
  unsigned dimensions = 1;
  std::array<std::size_t, 3> global{1, 1, 1};
  std::array<std::size_t, 3> local{1, 1, 1};
  std::array<std::size_t, 3> offset{};
  std::int32_t limit = 0;
  std::uint32_t key = 0;

  std::size_t items() const { return global[0] * global[1] * global[2]; }
  std::size_t group_items() const { return local[0] * local[1] * local[2]; }
};

RandomKernel random_kernel(std::uint32_t seed);

}  // namespace weft::test
