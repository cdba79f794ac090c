// Repairs the two faults of layout that widely used translators make in optimised code.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace weft::spirv {

/// Puts each block of a function after those that dominate it, and its variables at the start of the first. The
/// instructions need not be valid, and the result has still to be validated.
std::vector<std::uint32_t> with_valid_layout(std::span<const std::uint32_t> instructions);

}  // namespace weft::spirv
