// The timeline that WEFT_TRACE asks for, in the JSON trace format that Perfetto reads.
#pragma once

#include <cstdint>
#include <string_view>

#include "lib/support/clock.h"

namespace weft::trace {

/// Set before the platform has any device, and never changed. All that tracing costs when it is off is a test of this.
inline bool enabled = false;

/// Reads the setting.
void start();

/// Adds a slice to the calling thread's track or, with a `queue`, to that queue's. Times are monotonic nanoseconds.
void add(const char* category, std::string_view name, std::uint64_t begin, std::uint64_t end,
         const void* queue = nullptr) noexcept;

/// A slice of the calling thread's track that lasts as long as this object. `name` must outlive it.
class Span {
 public:
  Span(const char* category, std::string_view name)
      : category_(category), name_(name), begin_(enabled ? monotonic_nanoseconds() : 0) {}
  Span(const Span&) = delete;
  Span& operator=(const Span&) = delete;

  ~Span() {
    if (begin_ != 0) [[unlikely]] {
      add(category_, name_, begin_, monotonic_nanoseconds());
    }
  }

 private:
  const char* category_;
  std::string_view name_;
  std::uint64_t begin_;
};

}  // namespace weft::trace
