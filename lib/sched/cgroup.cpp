// Reads the cgroup file system at its usual place.
#include "lib/sched/cgroup.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

#include "lib/support/arithmetic.h"
#include "lib/support/file.h"

namespace weft::sched {
namespace {

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view front = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(front.size() + 1, text.size()));
  return front;
}

/// Nothing for "max" and "-1", which mean no limit.
std::optional<std::uint64_t> positive_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.begin(), text.end(), number);
  return number > 0 ? std::optional(number) : std::nullopt;
}

std::string text_of(const std::string& path) { return read_file(path).value_or(""); }

void limit_cpus(CgroupLimits& limits, std::string_view quota_and_period) {
  const auto quota = positive_number(take_until(quota_and_period, ' '));
  const auto period = positive_number(quota_and_period);
  if (quota && period) limits.cpus = std::min(limits.cpus, divide_up(*quota, *period));
}

void limit_memory(CgroupLimits& limits, std::string_view bytes) {
  limits.memory_bytes = std::min(limits.memory_bytes, positive_number(bytes).value_or(limits.memory_bytes));
}

/// `controller` is empty in version 2.
void apply_group(CgroupLimits& limits, std::string_view controller, const std::string& folder) {
  if (controller.empty()) {
    limit_cpus(limits, text_of(folder + "/cpu.max"));
    limit_memory(limits, text_of(folder + "/memory.max"));
  } else if (controller == "cpu") {
    limit_cpus(limits, text_of(folder + "/cpu.cfs_quota_us") + " " + text_of(folder + "/cpu.cfs_period_us"));
  } else if (controller == "memory") {
    limit_memory(limits, text_of(folder + "/memory.limit_in_bytes"));
  }
}

}  // namespace

CgroupLimits cgroup_limits(const std::string& root) {
  CgroupLimits limits;
  const std::string memberships = text_of(root + "/proc/self/cgroup");
  for (std::string_view lines = memberships; !lines.empty();) {
    std::string_view group = take_until(lines, '\n');  // NUMBER:CONTROLLERS:GROUP
    take_until(group, ':');
    std::string_view controllers = take_until(group, ':');
    if (!group.starts_with('/')) continue;
    if (group == "/") group = {};
    do {
      const std::string_view controller = take_until(controllers, ',');
      // In a container the group's own folder may be mounted at the top, which the walk reaches last.
      for (std::string_view path = group;; path = path.substr(0, path.rfind('/'))) {
        apply_group(limits, controller, (root + "/sys/fs/cgroup/").append(controller).append(path));
        if (path.empty()) break;
      }
    } while (!controllers.empty());
  }
  return limits;
}

}  // namespace weft::sched
