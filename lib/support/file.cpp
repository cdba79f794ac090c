// Reads and writes until the end, through short counts and signals.
#include "lib/support/file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

namespace weft {

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::optional<std::string> File::read_all() const {
  struct stat status{};
  if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) return std::nullopt;
  // The size is only a hint: files in /proc give none.
  std::string bytes(static_cast<std::size_t>(status.st_size) + 1024, '\0');
  std::size_t size = 0;
  while (const ssize_t count = TEMP_FAILURE_RETRY(read(descriptor_, bytes.data() + size, bytes.size() - size))) {
    if (count < 0) return std::nullopt;
    size += static_cast<std::size_t>(count);
    if (size == bytes.size()) bytes.resize(2 * size);
  }
  bytes.resize(size);
  return bytes;
}

bool File::write_all(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = TEMP_FAILURE_RETRY(write(descriptor_, bytes.data(), bytes.size()));
    if (count <= 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return true;
}

std::optional<std::string> read_file(const std::string& path) {
  return File(open(path.c_str(), O_RDONLY | O_CLOEXEC)).read_all();
}

}  // namespace weft
