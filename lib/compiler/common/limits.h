// The largest programs that the front end accepts. docs/languages.md states the same figures.
#pragma once

#include <cstdint>

namespace weft::compiler {

/// Of the source, of each header, and of a SPIR-V module.
inline constexpr std::uint64_t kMaxInputBytes = std::uint64_t{256} << 20;

/// That the preprocessor reads or makes, which bounds what macros may expand to.
inline constexpr std::uint64_t kMaxTokens = std::uint64_t{1} << 25;

/// Each operator of a chain such as `a + b + c` deepens the syntax tree, which Clang walks recursively.
inline constexpr std::uint32_t kMaxOperatorsInStatement = 100'000;

/// Also of the pointers and array dimensions in one type, which take memory in the square of their number.
inline constexpr std::uint32_t kMaxBracketDepth = 2048;

/// Of one function with all its calls inlined, as they will be.
inline constexpr std::uint64_t kMaxInlinedInstructions = std::uint64_t{1} << 24;

/// Of one kernel's packed arguments.
inline constexpr std::uint64_t kMaxArgumentBytes = std::uint64_t{1} << 20;

/// Of one variable in any address space. Sums of such sizes cannot overflow.
inline constexpr std::uint64_t kMaxVariableBytes = std::uint64_t{1} << 32;

}  // namespace weft::compiler
