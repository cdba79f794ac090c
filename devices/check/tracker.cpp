// One thread runs a whole group, and one group after another, so the state of a group belongs to its thread.
#include "devices/check/tracker.h"

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "lib/support/log.h"

namespace weft::check {
namespace {

using compiler::Site;

constexpr std::uint32_t kLocalFence = 1;
constexpr std::uint32_t kGlobalFence = 2;

std::uint64_t next_serial() {
  static std::atomic<std::uint64_t> last{0};
  return ++last;
}

std::uint64_t volume(const WeftU64 (&sizes)[3]) { return sizes[0] * sizes[1] * sizes[2]; }

}  // namespace

struct Tracker::Group {
  struct State {
    std::uint64_t begin = ~std::uint64_t{0} / 2;  ///< Its first item.
    std::uint64_t barriers = 0;
    std::uint64_t local_epoch = 0;
    std::uint64_t global_epoch = 0;
    std::uint64_t arrivals = 0;
    Stamp first_arrival;
    bool is_lost = false;  ///< Its barriers have diverged, so nothing is known of the order of its accesses.
  } state;
  std::vector<std::unique_ptr<Shadow>> local_shadows;
};

Tracker::Tracker(const compiler::CheckedKernel& checked, std::vector<Allocation> allocations, const WeftLaunch& range,
                 std::uint32_t sub_group_size, Reporter& reporter)
    : checked_(checked),
      allocations_(std::move(allocations)),
      reporter_(reporter),
      serial_(next_serial()),
      group_items_(volume(range.group_size)),
      format_(group_items_ * volume(range.group_count), checked.sites.size()),
      team_bits_(checked.has_sub_group_barriers ? std::countr_zero(sub_group_size) : 0),
      finds_races_(checks(Check::kRaces) && !checked.orders_with_atomics),
      finds_uninitialized_(checks(Check::kUninitialized) && !checked.hides_local_writes),
      windows_(allocations_.size()) {
  if (finds_races_) shadow_global_memory();
}

Tracker::~Tracker() = default;

void Tracker::shadow_global_memory() {
  std::vector<std::uint32_t> arguments;
  for (std::uint32_t origin = 0; origin < allocations_.size(); ++origin) {
    const Allocation& allocation = allocations_[origin];
    if (checked_.origins[origin].space != AddressSpace::kGlobal || allocation.size == 0) continue;
    if (allocation.address != 0) {
      arguments.push_back(origin);
    } else {
      share_shadow({&origin, 1}, allocation.size);
    }
  }
  std::ranges::sort(arguments, {}, [&](std::uint32_t origin) { return allocations_[origin].address; });
  for (auto first = arguments.begin(), last = first; first != arguments.end(); first = last) {
    std::uintptr_t end = 0;
    for (; last != arguments.end() && (last == first || allocations_[*last].address < end); ++last) {
      end = std::max(end, allocations_[*last].address + allocations_[*last].size);
    }
    share_shadow({first, last}, end - allocations_[*first].address);
  }
}

void Tracker::share_shadow(std::span<const std::uint32_t> origins, std::uint64_t bytes) {
  std::uint32_t granule = 0;
  bool is_written = false;
  for (const std::uint32_t origin : origins) {
    windows_[origin].offset = allocations_[origin].address - allocations_[origins.front()].address;
    granule = std::gcd(granule, std::gcd(checked_.origins[origin].granule, windows_[origin].offset));
    is_written |= checked_.origins[origin].is_written;
  }
  if (!is_written) return;
  if (Shadow::cost(bytes, granule) > static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) / 2)) {
    log(LogLevel::kOff, "'{}' is too large to be checked for races", checked_.origins[origins.front()].name);
    return;
  }
  const auto shadow = std::make_shared<Shadow>(bytes, granule);
  for (const std::uint32_t origin : origins) windows_[origin].shadow = shadow;
}

bool Tracker::tracks(std::uint32_t origin) const {
  if (checked_.origins[origin].space == AddressSpace::kLocal) return finds_races_ || finds_uninitialized_;
  return windows_[origin].shadow != nullptr;
}

Tracker::Group& Tracker::group_of_this_thread() {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<Group>& group = groups_[std::this_thread::get_id()];
  if (group) return *group;
  group = std::make_unique<Group>();
  group->local_shadows.resize(allocations_.size());
  for (std::uint32_t origin = 0; origin < allocations_.size(); ++origin) {
    if (checked_.origins[origin].space != AddressSpace::kLocal || !tracks(origin)) continue;
    group->local_shadows[origin] =
        std::make_unique<Shadow>(allocations_[origin].size, checked_.origins[origin].granule);
  }
  return *group;
}

Tracker::Group& Tracker::group_of(std::uint64_t item) {
  thread_local std::pair<std::uint64_t, Group*> cache;
  if (cache.first != serial_) cache = {serial_, &group_of_this_thread()};
  Group& group = *cache.second;
  if (item - group.state.begin >= group_items_) {
    group.state = {.begin = item - item % group_items_};
    for (const std::unique_ptr<Shadow>& shadow : group.local_shadows) {
      if (shadow) shadow->clear();
    }
  }
  return group;
}

void Tracker::access(std::uint32_t site, const Bytes& bytes, std::uint64_t item, std::uint32_t value) {
  Group& group = group_of(item);
  Shadow* local = group.local_shadows[bytes.origin].get();
  Shadow* shadow = local ? local : windows_[bytes.origin].shadow.get();
  const Stamp stamp{.item = item, .site = site, .epoch = local ? group.state.local_epoch : group.state.global_epoch};
  if (!shadow || group.state.is_lost || !format_.fits(group.state.barriers)) return;

  const Verdict verdict = shadow->visit(
      windows_[bytes.origin].offset + bytes.offset, bytes.size,
      {format_, checked_.sites, stamp, group.state.barriers, group.state.begin, group_items_, team_bits_, value});
  if (verdict.rival && finds_races_) reporter_.race(*verdict.rival, stamp, bytes);
  if (local && finds_uninitialized_ && !verdict.was_written && bytes.size != 0 &&
      checked_.sites[site].kind != Site::Kind::kWrite) {
    reporter_.uninitialized(stamp, bytes);
  }
}

void Tracker::arrive(std::uint32_t site, std::uint32_t flags, std::uint64_t item, std::uint64_t items) {
  Group::State& group = group_of(item).state;
  if (group.is_lost) return;
  const Stamp stamp{.item = item, .site = site};
  if (group.arrivals++ == 0) group.first_arrival = stamp;

  const auto is_exit = [&](std::uint32_t index) { return checked_.sites[index].kind == Site::Kind::kExit; };
  if (site != group.first_arrival.site && !(is_exit(site) && is_exit(group.first_arrival.site))) {
    group.is_lost = true;
    if (checks(Check::kBarriers)) reporter_.divergence(group.first_arrival, stamp);
  } else if (group.arrivals == items) {
    group.arrivals = 0;
    ++group.barriers;
    group.local_epoch += (flags & kLocalFence) != 0;
    group.global_epoch += (flags & kGlobalFence) != 0;
  }
}

}  // namespace weft::check
