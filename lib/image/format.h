// Pixel formats on the host: which exist, and how a colour is stored in each.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "lib/image/format_table.h"

namespace weft::image {

inline constexpr std::size_t kMaxPixelBytes = 16;

/// A supported pair of a `cl_channel_order` and a `cl_channel_type`.
class Format {
 public:
  static std::optional<Format> find(std::uint32_t order, std::uint32_t type);
  static const std::vector<Format>& all();

  /// Whether the specification allows the pair, supported or not.
  static bool is_valid(std::uint32_t order, std::uint32_t type);

  std::uint32_t order() const { return order_; }
  std::uint32_t type() const { return type_; }
  std::size_t pixel_bytes() const;

  /// A pixel as `write_image*` stores it. `colour` is what `clEnqueueFillImage` takes.
  std::array<std::byte, kMaxPixelBytes> pack(const void* colour) const;

  bool operator==(const Format&) const = default;

 private:
  Format(std::uint32_t order, std::uint32_t type, const WeftChannelOrder& channels, const WeftChannelType& storage)
      : order_(order), type_(type), channels_(&channels), storage_(&storage) {}

  std::uint32_t order_;
  std::uint32_t type_;
  const WeftChannelOrder* channels_;
  const WeftChannelType* storage_;
};

}  // namespace weft::image
