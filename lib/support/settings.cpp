// The one table of settings, and how each is read.
#include "lib/support/settings.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "lib/support/log.h"

namespace weft {
namespace {

template <typename T>
bool parse_choice(std::string_view text, std::initializer_list<std::pair<std::string_view, T>> choices, T& result) {
  const auto* choice = std::ranges::find(choices, text, &std::pair<std::string_view, T>::first);
  if (choice == choices.end()) return false;
  result = choice->second;
  return true;
}

bool parse_number(std::string_view text, bool (*accepts)(std::uint32_t), std::uint32_t& result) {
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end() || !accepts(number)) return false;
  result = number;
  return true;
}

bool parse_list(std::string_view text, std::vector<std::string>& result) {
  std::vector<std::string> items;
  for (std::size_t start = 0; start <= text.size(); start += items.back().size() + 1) {
    items.emplace_back(text.substr(start, text.find(',', start) - start));
    if (items.back().empty()) return false;
  }
  result = std::move(items);
  return true;
}

bool parse_text(std::string_view text, std::string& result) {
  result = text;
  return true;
}

bool parse_switch(std::string_view text, bool& result) {
  return parse_choice(text, {{"on", true}, {"off", false}}, result);
}

bool parse_checks(std::string_view text, std::uint32_t& result) {
  // In the order of `Check`.
  constexpr auto kNames =
      std::to_array<std::string_view>({"bounds", "races", "barriers", "uninitialized", "api", "leaks"});
  std::vector<std::string> names;
  if (!parse_list(text, names)) return false;
  std::uint32_t bits = 0;
  for (const std::string& name : names) {
    const auto* known = std::ranges::find(kNames, name);
    if (known == kNames.end() && name != "all") return false;
    bits |= name == "all" ? (1U << kNames.size()) - 1 : 1U << (known - kNames.begin());
  }
  result = bits;
  return true;
}

constexpr auto kDefinitions = std::to_array<SettingDefinition>({
    {"WEFT_DEVICES", "drivers' names, with commas between", "The platform's devices, in order",
     [](std::string_view text, Settings& s) { return parse_list(text, s.devices); }},
    {"WEFT_DEVICE_TYPE", "cpu or gpu", "The type that devices report",
     [](std::string_view text, Settings& s) {
       return parse_choice(text, {{"cpu", false}, {"gpu", true}}, s.presents_as_gpu);
     }},
    {"WEFT_THREADS", "1 to 4096", "The threads that run kernels",
     [](std::string_view text, Settings& s) {
       return parse_number(text, [](std::uint32_t n) { return n >= 1 && n <= 4096; }, s.threads);
     }},
    {"WEFT_MEMORY", "128 or more", "The most global memory that devices report and give, in MiB",
     [](std::string_view text, Settings& s) {
       return parse_number(text, [](std::uint32_t n) { return n >= 128; }, s.memory_mebibytes);
     }},
    {"WEFT_CPU", "an LLVM processor name", "The CPU that code is generated for",
     [](std::string_view text, Settings& s) { return parse_text(text, s.cpu); }},
    {"WEFT_WIDTH", "1, 2, 4, 8, 16, 32 or 64", "The work-items in a vector",
     [](std::string_view text, Settings& s) {
       return parse_number(text, [](std::uint32_t n) { return std::has_single_bit(n) && n <= 64; }, s.width);
     }},
    {"WEFT_CACHE", "on or off", "Whether compiled code is kept on disk",
     [](std::string_view text, Settings& s) { return parse_switch(text, s.cache); }},
    {"WEFT_CACHE_DIR", "a folder", "Where compiled code is kept",
     [](std::string_view text, Settings& s) { return parse_text(text, s.cache_dir); }},
    {"WEFT_LOG", "off, errors or info", "What is written to standard error",
     [](std::string_view text, Settings& s) {
       return parse_choice(text, {{"off", LogLevel::kOff}, {"errors", LogLevel::kErrors}, {"info", LogLevel::kInfo}},
                           s.log);
     }},
    {"WEFT_CHECK", "all, or some of bounds,races,barriers,uninitialized,api,leaks", "The bugs that are looked for",
     [](std::string_view text, Settings& s) { return parse_checks(text, s.checks); }},
    {"WEFT_CHECK_LOG", "a file", "Where findings are added as lines of JSON",
     [](std::string_view text, Settings& s) { return parse_text(text, s.check_log); }},
    {"WEFT_EXPLAIN", "off, remarks, ir or asm", "What is told of the code of each kernel",
     [](std::string_view text, Settings& s) {
       using enum Explain;
       return parse_choice(text, {{"off", kOff}, {"remarks", kRemarks}, {"ir", kIr}, {"asm", kAssembly}}, s.explain);
     }},
    {"WEFT_TRACE", "a file", "Where a timeline is added",
     [](std::string_view text, Settings& s) { return parse_text(text, s.trace); }},
    {"WEFT_CAPTURE", "a file", "Where one launch is saved",
     [](std::string_view text, Settings& s) { return parse_text(text, s.capture); }},
    {"WEFT_CAPTURE_KERNEL", "a kernel's name", "The kernel whose launch is saved",
     [](std::string_view text, Settings& s) { return parse_text(text, s.capture_kernel); }},
    {"WEFT_CAPTURE_LAUNCH", "1 or more", "Which of its launches is saved",
     [](std::string_view text, Settings& s) {
       return parse_number(text, [](std::uint32_t n) { return n >= 1; }, s.capture_launch);
     }},
    {"WEFT_DEBUG", "on or off", "Whether kernels are compiled for a debugger",
     [](std::string_view text, Settings& s) { return parse_switch(text, s.debug); }},
    {"WEFT_PERF_MAP", "on or off", "Whether perf is told the names of kernels",
     [](std::string_view text, Settings& s) { return parse_switch(text, s.perf_map); }},
});

std::string default_cache_dir(const std::function<const char*(const char*)>& lookup) {
  // The XDG specification has relative paths ignored.
  if (const char* home = lookup("XDG_CACHE_HOME"); home && *home == '/') return std::string(home) + "/weft";
  if (const char* home = lookup("HOME"); home && *home == '/') return std::string(home) + "/.cache/weft";
  return {};
}

const Settings* read_environment() {
  // A set-user-ID host must not load code from a folder of its caller's choice.
  const auto* result = new Settings(read_settings(secure_getenv));
  if (result->log >= LogLevel::kErrors) {
    for (const std::string& problem : result->problems) detail::write_log("{}", fmt::make_format_args(problem));
  }
  return result;
}

}  // namespace

std::span<const SettingDefinition> setting_definitions() { return kDefinitions; }

Settings read_settings(const std::function<const char*(const char*)>& lookup) {
  Settings result;
  result.cache_dir = default_cache_dir(lookup);
  for (const SettingDefinition& definition : kDefinitions) {
    const char* text = lookup(definition.name);
    if (text && *text && !definition.parse(text, result)) {
      result.problems.push_back(fmt::format("{}={} is ignored: it takes {}", definition.name, text, definition.values));
    }
  }
  return result;
}

const Settings& settings() {
  // Never destroyed, because exit handlers may still call Weft.
  static const Settings* const kSettings = read_environment();
  return *kSettings;
}

}  // namespace weft
