// Words findings, folds their repeats, and gives the counts when the process ends.
#include "lib/report/findings.h"

#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "lib/report/append_file.h"
#include "lib/support/log.h"

namespace weft {
namespace {

struct Entry {
  Finding finding;
  pid_t process = getpid();
  std::size_t number = 0;
  std::atomic<std::uint64_t> count{0};
};

struct Ledger {
  std::mutex mutex;
  std::map<std::string, Entry> entries;
};

/// Never destroyed, because exit handlers may still call Weft.
Ledger& ledger() {
  static auto* const kLedger = new Ledger;
  return *kLedger;
}

/// The two sides of a race may come in either order.
std::string key_of(const Finding& finding) {
  std::set<std::string> places;
  for (const Witness& witness : finding.witnesses) {
    places.insert(fmt::format("{} {}:{}:{}", witness.action, witness.file, witness.line, witness.text));
  }
  return fmt::format("{}\n{}\n{}\n{}", finding.kind, finding.kernel, finding.subject, fmt::join(places, "\n"));
}

std::string title_of(const Entry& entry) {
  const std::string& kernel = entry.finding.kernel;
  return fmt::format("[{}] {}{}{}", entry.number, entry.finding.kind, kernel.empty() ? "" : " in kernel ", kernel);
}

void print(const Entry& entry) {
  std::string text = fmt::format("{}: {}", title_of(entry), entry.finding.message);
  for (const Witness& witness : entry.finding.witnesses) {
    text += fmt::format("\n  {} by work-item ({})", witness.action, fmt::join(witness.work_item, ", "));
    if (witness.line != 0) text += fmt::format(" at {}:{}\n      {}", witness.file, witness.line, witness.text);
  }
  log(LogLevel::kOff, "{}", text);
}

/// One line of JSON. A later line with the same process and number replaces it.
void record(const Entry& entry) {
  if (settings().check_log.empty()) return;
  const Finding& finding = entry.finding;
  nlohmann::ordered_json line{{"process", entry.process},   {"number", entry.number},
                              {"kind", finding.kind},       {"message", finding.message},
                              {"subject", finding.subject}, {"count", entry.count.load()}};
  if (!finding.kernel.empty()) line["kernel"] = finding.kernel;
  if (finding.offset) line["offset"] = *finding.offset;
  if (finding.size) line["size"] = *finding.size;
  for (const Witness& witness : finding.witnesses) {
    line["witnesses"].push_back({{"action", witness.action},
                                 {"work_item", witness.work_item},
                                 {"file", witness.file},
                                 {"line", witness.line},
                                 {"text", witness.text}});
  }
  append_to_file(settings().check_log, line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n');
}

[[gnu::destructor]] void give_counts() {
  // A forked child may have inherited the mutex locked.
  const std::unique_lock lock(ledger().mutex, std::try_to_lock);
  if (!lock) return;
  for (const auto& [key, entry] : ledger().entries) {
    if (entry.count == 1 || entry.process != getpid()) continue;
    log(LogLevel::kOff, "{} happened {} times", title_of(entry), entry.count.load());
    record(entry);
  }
}

}  // namespace

std::atomic<std::uint64_t>& report(const Finding& finding) {
  const std::scoped_lock lock(ledger().mutex);
  Entry& entry = ledger().entries[key_of(finding)];
  if (entry.count++ == 0) {
    entry.finding = finding;
    entry.number = ledger().entries.size();
    print(entry);
    record(entry);
  }
  return entry.count;
}

}  // namespace weft
