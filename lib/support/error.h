// Failures that carry an OpenCL error code and a message for the user. Formats are fmt's.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>

namespace weft {

class Error : public std::runtime_error {
 public:
  Error(std::int32_t code, const std::string& message) : std::runtime_error(message), code_(code) {}

  /// One of OpenCL's negative `CL_*` codes.
  std::int32_t code() const noexcept { return code_; }

 private:
  std::int32_t code_;
};

namespace detail {
[[noreturn, gnu::cold]] void throw_error(std::int32_t code, fmt::string_view format, fmt::format_args args);
}

template <typename... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(std::int32_t code, fmt::format_string<const Args&...> format,
                                                 const Args&... args) {
  detail::throw_error(code, format, fmt::make_format_args(args...));
}

/// Throws unless `condition` holds. The arguments are always evaluated, but formatted only on failure.
template <typename Condition, typename... Args>
[[gnu::always_inline]] inline void require(const Condition& condition, std::int32_t code,
                                           fmt::format_string<const Args&...> format, const Args&... args) {
  if (!static_cast<bool>(condition)) [[unlikely]] {
    fail<Args...>(code, format, args...);
  }
}

}  // namespace weft
