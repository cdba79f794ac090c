// How a kernel hands the arguments of printf to the host.
//
// They are a list of 64-bit words: for each argument a head, then one word for each of its components.
#pragma once

#include <cstdint>

namespace weft {

enum class PrintfType : std::uint8_t {
  kInteger,  ///< Sign-extended.
  kFloat,    ///< The bits of a double.
  kPointer,
};

constexpr std::uint64_t printf_head(PrintfType type, std::uint64_t components) {
  return components << 8 | static_cast<std::uint64_t>(type);
}

constexpr PrintfType printf_type(std::uint64_t head) { return static_cast<PrintfType>(head & 0xFF); }
constexpr std::uint64_t printf_components(std::uint64_t head) { return head >> 8; }

}  // namespace weft
