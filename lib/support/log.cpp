// Writes log lines, past the host's stdio buffers.
#include "lib/support/log.h"

#include <unistd.h>

#include <new>
#include <tuple>

namespace weft {

void detail::write_log(fmt::string_view format, fmt::format_args args) noexcept {
  try {
    const std::string line = "weft: " + fmt::vformat(format, args) + "\n";
    std::ignore = write(STDERR_FILENO, line.data(), line.size());
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): without memory, the line is lost.
  }
}

}  // namespace weft
