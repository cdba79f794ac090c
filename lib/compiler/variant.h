// What a kernel is compiled for. Each field is part of the cache key, and the driver checks it at each launch.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <vector>

namespace weft::compiler {

/// A CPU that code is generated for, in LLVM's terms.
struct Target {
  std::string triple;
  std::string cpu;
  std::string features;  ///< "+avx2,-avx512f,..."

  auto operator<=>(const Target&) const = default;
};

/// Up to eight bytes of the packed arguments whose value is known: an integer argument, a sampler, an image's format.
struct KnownBytes {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint64_t value = 0;

  auto operator<=>(const KnownBytes&) const = default;
};

/// Sizes and offsets up to this leave room for a whole vector of ids below 2^31.
inline constexpr std::uint64_t kSmallLimit = (std::uint64_t{1} << 31) - (std::uint64_t{1} << 20);

/// Doubles or halves the lanes or the rows of each tile that can change so.
enum class TileStep : std::uint8_t { kWider, kNarrower, kTaller, kShorter };

constexpr TileStep opposite(TileStep step) { return static_cast<TileStep>(static_cast<std::uint8_t>(step) ^ 1U); }

struct Variant {
  /// False for the reference: one work-item at a time, with the least optimisation.
  bool optimize = true;

  /// The work-items in a vector, a power of two up to 64. Zero leaves the choice to the compiler, for each region.
  std::uint32_t width = 0;

  /// A power of two up to 64. It matters only to kernels that use sub-groups.
  std::uint32_t sub_group_size = 1;

  /// The size of every group. In a dimension with zero it is read at run time, and the last group may be smaller.
  std::array<std::uint32_t, 3> group_size{};

  /// Zero in a dimension where it is read at run time.
  std::array<std::uint64_t, 3> global_size{};

  /// The application's groups have one work-item each and no local memory, so nothing holds them apart. The sizes
  /// above, and those of the launch, are then of the blocks that the driver cut the range into.
  bool single_item_groups = false;

  bool zero_offset = false;

  /// Global offset plus size is at most `kSmallLimit` in each dimension.
  bool small_ids = false;

  /// Each pointer argument points into an allocation of at most `kSmallLimit` bytes, and so does each image.
  bool small_buffers = false;

  /// No two buffer or image arguments overlap.
  bool disjoint_buffers = false;

  std::vector<KnownBytes> known_arguments;

  /// Taken from the tiles that the cost model chooses.
  std::vector<TileStep> tile_steps;

  auto operator<=>(const Variant&) const = default;
};

}  // namespace weft::compiler
