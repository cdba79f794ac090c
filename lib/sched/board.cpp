// Dividing and stealing ranges without a lock.
#include "lib/sched/board.h"

#include <algorithm>
#include <new>

#include "lib/support/arithmetic.h"

namespace weft::sched {
namespace {

/// A range should take this long at least, to pay for taking it.
constexpr std::uint64_t kGrainNanoseconds = 1000;

/// A thread looks up from its work about this often at least.
constexpr std::uint64_t kLongestRangeNanoseconds = 2'000'000;

constexpr std::uint64_t kMaxGrains = std::uint64_t{1} << 31;

/// A thread takes this part of what is left of a share. The rest can still be stolen if its items turn out slow.
constexpr std::uint64_t kTakenPart = 6;

constexpr std::uint64_t pack(std::uint64_t first, std::uint64_t end) { return end << 32 | first; }

}  // namespace

bool Board::claim(std::uint32_t slot_count) noexcept {
  std::uint32_t unused = 0;
  if (!state_.compare_exchange_strong(unused, kInUse | 1)) return false;
  if (shares_) return true;
  slot_count_ = slot_count;
  shares_.reset(new (std::nothrow) Share[slot_count]);
  if (shares_) return true;
  state_.store(0);
  return false;
}

void Board::open(Task& task, Range items, std::uint64_t nanoseconds, std::uint32_t opener,
                 std::uint32_t threads) noexcept {
  const std::uint64_t count = items.end - items.first;
  const std::uint64_t most_grains =
      std::clamp<std::uint64_t>(nanoseconds / kGrainNanoseconds, 8ULL * threads, kMaxGrains);
  task_ = &task;
  items_ = items;
  grain_ = divide_up(count, most_grains);
  share_count_ = threads;
  const std::uint64_t grains = divide_up(count, grain_);
  most_grains_taken_ = divide_up(grains, nanoseconds / kLongestRangeNanoseconds + 1);
  for (std::uint64_t share = 0; share < threads; ++share) {
    shares_[share].grains.store(pack(grains * share / threads, grains * (share + 1) / threads),
                                std::memory_order_relaxed);
  }
  spent_.store(0, std::memory_order_relaxed);
  opener_.store(opener, std::memory_order_relaxed);
  invited_.store(threads, std::memory_order_relaxed);
  state_.store(kInUse | kOpen | 1);
}

std::uint32_t Board::rank_of(std::uint32_t slot) const noexcept {
  return (slot + slot_count_ - opener_.load(std::memory_order_relaxed)) % slot_count_;
}

std::uint32_t Board::slot_of(std::uint32_t rank) const noexcept {
  return (rank + opener_.load(std::memory_order_relaxed)) % slot_count_;
}

bool Board::invites(std::uint32_t slot) const noexcept {
  return (state_.load() & kOpen) != 0 && rank_of(slot) < invited_.load();
}

bool Board::join(std::uint32_t slot) noexcept {
  if (!invites(slot)) return false;
  for (std::uint32_t state = state_.load(); (state & kOpen) != 0;) {
    if (state_.compare_exchange_weak(state, state + 1)) return true;
  }
  return false;
}

std::optional<Range> Board::take_from(Share& share, bool front) noexcept {
  std::uint64_t grains = share.grains.load(std::memory_order_relaxed);
  for (;;) {
    const std::uint64_t first = grains & 0xFFFFFFFF, end = grains >> 32;
    if (first == end) return std::nullopt;
    const std::uint64_t count = std::min(divide_up(end - first, kTakenPart), most_grains_taken_);
    const std::uint64_t rest = front ? pack(first + count, end) : pack(first, end - count);
    if (share.grains.compare_exchange_weak(grains, rest, std::memory_order_relaxed)) {
      const std::uint64_t item = items_.first + (front ? first : end - count) * grain_;
      return Range{item, item + std::min(count * grain_, items_.end - item)};
    }
  }
}

std::optional<Range> Board::take(std::uint32_t slot) noexcept {
  const std::uint32_t own = share_count_ == slot_count_ ? slot : rank_of(slot) % share_count_;
  if (const auto range = take_from(shares_[own], true)) return range;

  // Exclusive or visits the shares in order of distance in the machine: the same core, cache, node, and then the rest.
  for (std::uint32_t distance = 1; distance < 2 * share_count_; ++distance) {
    if ((state_.load(std::memory_order_relaxed) & kOpen) == 0) return std::nullopt;
    if ((own ^ distance) >= share_count_) continue;
    if (const auto range = take_from(shares_[own ^ distance], false)) return range;
  }
  state_.fetch_and(~kOpen);
  return std::nullopt;
}

bool Board::leave_to_others() noexcept {
  for (std::uint32_t state = state_.load(); (state & ~(kInUse | kOpen)) > 1;) {
    if (state_.compare_exchange_weak(state, state - 1)) return true;
  }
  return false;
}

std::optional<std::uint64_t> Board::leave() noexcept {
  if (state_.fetch_sub(1) != (kInUse | 1)) return std::nullopt;
  const std::uint64_t spent = spent_.load(std::memory_order_relaxed);
  state_.store(0, std::memory_order_release);
  return spent;
}

}  // namespace weft::sched
