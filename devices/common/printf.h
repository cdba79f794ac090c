// The host's half of a kernel's printf.
#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace weft::cpu {

/// The text of one call, whose arguments are as include/weft/printf_abi.h says. Nothing if the format is not valid,
/// lacks arguments, or gives more than `limit` bytes.
std::optional<std::string> format_printf(std::string_view format, std::span<const std::uint64_t> words,
                                         std::size_t limit);

/// What one launch prints. Any number of threads may print at once, and each call's text stays whole.
class PrintfBuffer {
 public:
  explicit PrintfBuffer(std::size_t capacity) : capacity_(capacity) {}

  /// Returns false, and adds nothing, if the call fails or the buffer is full.
  bool print(const char* format, std::span<const std::uint64_t> words) noexcept;

  /// Writes it all to standard output, after what the host has printed there.
  void flush() noexcept;

 private:
  const std::size_t capacity_;
  std::mutex mutex_;
  std::string text_;
};

}  // namespace weft::cpu
