// Where the threads that run one task together divide its items.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>

#include "lib/sched/task.h"

namespace weft::sched {

/// Two cache lines, because CPUs fetch them in pairs.
inline constexpr std::size_t kUnshared = 128;

struct Range {
  std::uint64_t first = 0;
  std::uint64_t end = 0;
};

/// Each thread has an equal share of the items, in a cache line of its own, and takes ever smaller ranges from its
/// front. Then it steals from the backs of the others. A board outlives its tasks, so any thread may look at any time.
class alignas(kUnshared) Board {
 public:
  /// Makes the caller the only member of a board that is not in use.
  bool claim(std::uint32_t slot_count) noexcept;

  /// Invites the `threads` slots from `opener` on. If those are all, a slot has the same share at each launch.
  void open(Task& task, Range items, std::uint64_t nanoseconds, std::uint32_t opener, std::uint32_t threads) noexcept;

  void invite_all() noexcept { invited_.store(slot_count_); }
  bool invites(std::uint32_t slot) const noexcept;
  bool join(std::uint32_t slot) noexcept;

  /// The rest is for members.
  Task& task() const noexcept { return *task_; }
  std::uint32_t threads() const noexcept { return share_count_; }
  std::uint32_t rank_of(std::uint32_t slot) const noexcept;
  std::uint32_t slot_of(std::uint32_t rank) const noexcept;

  /// Nothing when all items have been taken, which closes the board.
  std::optional<Range> take(std::uint32_t slot) noexcept;

  void count_time(std::uint64_t nanoseconds) noexcept { spent_.fetch_add(nanoseconds, std::memory_order_relaxed); }

  /// Leaves only if another member stays.
  bool leave_to_others() noexcept;

  /// The last member to leave a closed board frees it, gets the time that all have spent, and must finish the task.
  std::optional<std::uint64_t> leave() noexcept;

 private:
  /// The first and the end of a range of grains, in the low and the high half.
  struct alignas(kUnshared) Share {
    std::atomic<std::uint64_t> grains;
  };

  static constexpr std::uint32_t kInUse = 1U << 31;
  static constexpr std::uint32_t kOpen = 1U << 30;

  std::optional<Range> take_from(Share& share, bool front) noexcept;

  std::atomic<std::uint32_t> state_{0};  ///< The two flags, and the number of members.
  std::atomic<std::uint32_t> opener_{0};
  std::atomic<std::uint32_t> invited_{0};
  std::atomic<std::uint64_t> spent_{0};
  std::uint32_t slot_count_ = 0;
  std::uint32_t share_count_ = 0;
  Task* task_ = nullptr;
  Range items_;
  std::uint64_t grain_ = 1;  ///< The fewest items that are taken at once.
  std::uint64_t most_grains_taken_ = 1;
  std::unique_ptr<Share[]> shares_;
};

}  // namespace weft::sched
