// Repairs the faults of layout that widely used translators make.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace weft::spirv {

/// Puts each block of a function after those that dominate it, and its variables at the start of the first. The
/// instructions need not be valid, and the result has still to be validated.
std::vector<std::uint32_t> with_valid_layout(std::span<const std::uint32_t> instructions);

/// Has each entry point list all the module's variables, since from SPIR-V 1.4 on it must list those that it uses.
std::vector<std::uint32_t> with_whole_interfaces(std::span<const std::uint32_t> instructions);

}  // namespace weft::spirv
