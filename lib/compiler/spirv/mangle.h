// The names that Clang gives to overloads of the built-in functions.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft::spirv {

/// The type of a parameter, in the pieces of the Itanium C++ ABI.
struct Parameter {
  std::string type;                       ///< Or the pointee: "f", "Dv4_j", "11ocl_sampler".
  std::optional<std::string> qualifiers;  ///< Of the pointee, if it is a pointer: "U3AS1K".
};

std::string mangle(std::string_view name, std::span<const Parameter> parameters);

}  // namespace weft::spirv
