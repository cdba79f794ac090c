// Messages on standard error, for those who ask with WEFT_LOG.
#pragma once

#include <fmt/core.h>

#include "lib/support/settings.h"

namespace weft {

namespace detail {
[[gnu::cold]] void write_log(fmt::string_view format, fmt::format_args args) noexcept;
}

inline bool logs(LogLevel level) { return settings().log >= level; }

/// Writes one line, whole, if WEFT_LOG asks for `level`.
template <typename... Args>
void log(LogLevel level, fmt::format_string<const Args&...> format, const Args&... args) {
  if (logs(level)) detail::write_log(format, fmt::make_format_args(args...));
}

}  // namespace weft
