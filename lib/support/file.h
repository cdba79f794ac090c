// Whole files, read and written past the host's stdio and locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace weft {

/// Owns a file descriptor, or -1 after a failed `open`.
class File {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  explicit operator bool() const { return descriptor_ >= 0; }
  int descriptor() const { return descriptor_; }

  std::optional<std::string> read_all() const;
  bool write_all(std::string_view bytes) const;

 private:
  int descriptor_;
};

std::optional<std::string> read_file(const std::string& path);

}  // namespace weft
