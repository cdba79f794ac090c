// Appends with the system's own calls, which keep each addition whole.
#include "lib/report/append_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "lib/support/log.h"

namespace weft {

void append_to_file(const std::string& path, std::string_view text) noexcept {
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  if (file < 0 || write(file, text.data(), text.size()) != static_cast<ssize_t>(text.size())) {
    log(LogLevel::kOff, "cannot write to {}: {}", path, strerrordesc_np(errno));
  }
  if (file >= 0) close(file);
}

}  // namespace weft
