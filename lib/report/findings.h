// The problems that WEFT_CHECK finds in a program. Each is told once, on standard error and in WEFT_CHECK_LOG.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// What one work-item did.
struct Witness {
  std::string action;
  std::array<std::uint64_t, 3> work_item{};
  std::string file;
  std::uint32_t line = 0;  ///< Zero if there is none.
  std::string text;
};

struct Finding {
  std::string kind;
  std::string message;
  std::string kernel;
  std::string subject;  ///< The argument, variable, entry point or type of object.
  std::optional<std::int64_t> offset;
  std::optional<std::uint64_t> size;
  std::vector<Witness> witnesses;
};

/// Tells of `finding` unless it repeats one with the same kind, kernel, subject and lines. Returns the count of both,
/// which lasts for ever, so that the caller can add later repeats cheaply.
std::atomic<std::uint64_t>& report(const Finding& finding);

}  // namespace weft
