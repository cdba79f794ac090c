// The WEFT_* settings. The environment is read once, at first use.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Each level includes those before it.
enum class LogLevel : std::uint8_t { kOff, kErrors, kInfo };

/// What WEFT_CHECK can look for.
enum class Check : std::uint8_t { kBounds, kRaces, kBarriers, kUninitialized, kApi, kLeaks };

enum class Explain : std::uint8_t { kOff, kRemarks, kIr, kAssembly };

struct Settings {
  std::vector<std::string> devices{"pthread"};
  bool presents_as_gpu = false;
  std::uint32_t threads = 0;           ///< Zero: one for each CPU that the process may use.
  std::uint32_t memory_mebibytes = 0;  ///< Zero: as much as the process may use.
  std::string cpu;                     ///< Empty: the host's.
  std::uint32_t width = 0;             ///< Zero: the compiler's choice.
  bool cache = true;
  std::string cache_dir;  ///< Empty if the environment names no place for it.
  LogLevel log = LogLevel::kOff;

  std::uint32_t checks = 0;  ///< A bit for each `Check`.
  std::string check_log;
  Explain explain = Explain::kOff;
  std::string trace;
  std::string capture;
  std::string capture_kernel;  ///< Empty: any.
  std::uint32_t capture_launch = 1;
  bool debug = false;
  bool perf_map = false;

  /// One message for each value that was not understood, and so left at its default.
  std::vector<std::string> problems;
};

struct SettingDefinition {
  const char* name;
  const char* values;
  const char* description;
  bool (*parse)(std::string_view text, Settings& settings);  ///< False if `text` is none of `values`.
};

std::span<const SettingDefinition> setting_definitions();

/// `lookup` answers as `getenv` does.
Settings read_settings(const std::function<const char*(const char*)>& lookup);

const Settings& settings();

inline bool checks(Check check) { return (settings().checks >> static_cast<unsigned>(check) & 1U) != 0; }

}  // namespace weft
