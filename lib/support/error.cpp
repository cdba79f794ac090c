// Formats and throws errors, out of the callers' line.
#include "lib/support/error.h"

namespace weft {

void detail::throw_error(std::int32_t code, fmt::string_view format, fmt::format_args args) {
  throw Error(code, fmt::vformat(format, args));
}

}  // namespace weft
