// The 128-bit hash that names cache entries and checks stored bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace weft::cache {

/// XXH3-128, most significant byte first. Program binaries depend on that.
using Digest = std::array<std::uint8_t, 16>;

Digest digest_of(std::string_view bytes);

inline std::string_view bytes_of(const Digest& digest) {
  return {reinterpret_cast<const char*>(digest.data()), digest.size()};
}

}  // namespace weft::cache
