// Runs a program that leaves findings or a timeline, and sums them up.
#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "lib/capture/capture.h"
#include "lib/support/file.h"
#include "tools/weft/commands.h"
#include "tools/weft/system.h"

namespace weft::tool {
namespace {

using Json = nlohmann::ordered_json;

/// Calls `use` with the text and the value of each line that is an object. A process that was killed may leave half of
/// one.
void for_each_object(const std::string& path, const auto& use) {
  std::istringstream lines(load(path));
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with(',')) line.pop_back();
    if (const Json value = Json::parse(line, nullptr, /*allow_exceptions=*/false); value.is_object()) use(line, value);
  }
}

struct KernelTime {
  std::size_t launches = 0;
  double microseconds = 0;
};

void print_kernels(const std::map<std::string, KernelTime>& kernels) {
  if (kernels.empty()) {
    fmt::print(stderr, "weft: no kernel ran on Weft\n");
    return;
  }
  std::vector<std::pair<std::string, KernelTime>> rows(kernels.begin(), kernels.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.microseconds; });
  double total = 0;
  for (const auto& [name, time] : rows) total += time.microseconds;
  fmt::print(stderr, "{:>11} {:>6} {:>9} {:>11}  kernel\n", "total ms", "share", "launches", "mean ms");
  for (const auto& [name, time] : rows) {
    const double milliseconds = time.microseconds / 1000;
    fmt::print(stderr, "{:11.3f} {:5.1f}% {:9} {:11.3f}  {}\n", milliseconds, 100 * time.microseconds / total,
               time.launches, milliseconds / static_cast<double>(time.launches), name);
  }
}

}  // namespace

int check(const CommandLine& command, const std::string& checks, const std::string& json_file) {
  const std::string log = scratch_folder() + "/findings";
  save(log, "");
  set_setting("WEFT_CHECK", checks);
  set_setting("WEFT_CHECK_LOG", log);
  if (!json_file.empty()) save(json_file, "");
  const bool is_capture = command.size() == 1 && capture::looks_like_capture(read_file(command[0]).value_or(""));
  const int status = run(is_capture ? CommandLine{own_path(), "replay", "--", command[0]} : command);

  std::map<std::pair<int, int>, Json> latest;
  for_each_object(log, [&](const std::string& /*text*/, const Json& finding) {
    latest[{finding.at("process"), finding.at("number")}] = finding;
  });
  Json findings = Json::array();
  for (const auto& [key, finding] : latest) findings.push_back(finding);
  if (!json_file.empty()) save(json_file, findings.dump(2) + '\n');
  fmt::print(stderr, "weft: {} problem{} found\n", findings.size(), findings.size() == 1 ? "" : "s");
  return status == 0 && !findings.empty() ? 1 : status;
}

int trace(const CommandLine& command, const std::string& output) {
  save(output, "[\n");
  set_setting("WEFT_TRACE", absolute(output));
  const int status = run(command);

  std::string events;
  std::map<std::string, KernelTime> kernels;
  for_each_object(output, [&](const std::string& text, const Json& event) {
    events += (events.empty() ? "" : ",\n") + text;
    if (event.value("cat", "") != "kernel") return;
    KernelTime& time = kernels[event.at("name")];
    ++time.launches;
    time.microseconds += event.at("dur").get<double>();
  });
  save(output, "[\n" + events + "\n]\n");
  print_kernels(kernels);
  return status;
}

}  // namespace weft::tool
