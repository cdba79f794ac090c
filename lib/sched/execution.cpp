// How a thread of a crew runs a task: alone if it is short, or else with others, through a board.
#include <algorithm>
#include <utility>

#include "lib/sched/crew.h"
#include "lib/support/arithmetic.h"
#include "lib/support/clock.h"

namespace weft::sched {
namespace {

/// Less work than this is not worth the cache misses of another thread.
constexpr std::uint64_t kNanosecondsPerThread = 3'000;

/// A task that is expected to be short shows it first, on this part of one thread's share.
constexpr std::uint64_t kTrialPart = 4;

/// Each member of a board wakes this many others, so that 256 are up after four steps.
constexpr std::uint32_t kRecruits = 4;

}  // namespace

bool Crew::run_one(Runner& runner) noexcept {
  // A queued task is more likely what a guest waits for than one that has begun.
  Board* board = runner.is_guest() && !queue_.empty() ? nullptr : join_board(runner.slot);
  if (board) {
    if (!queue_.empty()) summon();
    take_part(runner, *board, monotonic_nanoseconds());
  }
  Task* task = runner.is_done() ? nullptr : queue_.pop(runner.is_guest());
  if (task) {
    if (!queue_.empty()) summon();
    lead(runner, *task);
  }
  return board || task;
}

Board* Crew::join_board(std::uint32_t slot) noexcept {
  for (std::uint32_t index = 0; index < boards_used_.load(); ++index) {
    if (boards_[index].join(slot)) return &boards_[index];
  }
  return nullptr;
}

void Crew::lead(Runner& runner, Task& task) noexcept {
  auto [items, nanoseconds] = task.begin();
  Arena& scratch = slots_[runner.slot].scratch;
  const std::uint64_t start = monotonic_nanoseconds();
  std::uint64_t done = 0;
  const auto useful_threads = [&] {
    return static_cast<std::uint32_t>(
        std::min<std::uint64_t>({size_, items - done, nanoseconds / kNanosecondsPerThread}));
  };

  if (size_ > 1 && items > 2 && useful_threads() <= 1) {
    done = divide_up(items, kTrialPart * size_);
    task.run(0, done, scratch);
    nanoseconds = (monotonic_nanoseconds() - start) * ((items - done) / done);
  }
  const std::uint32_t threads = useful_threads();
  if (Board* board = threads > 1 ? claim_board() : nullptr) {
    board->open(task, {done, items}, nanoseconds, runner.slot, threads);
    take_part(runner, *board, start);
  } else {
    task.run(done, items, scratch);
    finish(runner, task, monotonic_nanoseconds() - start);
  }
}

Board* Crew::claim_board() noexcept {
  for (std::uint32_t index = 0; index < boards_.size(); ++index) {
    if (!boards_[index].claim(size_)) continue;
    std::uint32_t used = boards_used_.load();
    while (used <= index && !boards_used_.compare_exchange_weak(used, index + 1)) {
    }
    return &boards_[index];
  }
  return nullptr;
}

void Crew::take_part(Runner& runner, Board& board, std::uint64_t start) noexcept {
  Task& task = board.task();
  recruit(board, board.rank_of(runner.slot));
  for (;;) {
    // A long task must not keep independent ones waiting.
    if (!runner.is_guest() && !queue_.empty()) {
      const std::uint64_t now = monotonic_nanoseconds();
      board.count_time(now - std::exchange(start, now));
      if (board.leave_to_others()) return;
    }
    const auto range = board.take(runner.slot);
    if (!range) break;
    task.run(range->first, range->end, slots_[runner.slot].scratch);
    if (runner.is_done()) {
      board.invite_all();  // The guest's own command is complete, so the rest of this one is left to the workers.
      break;
    }
  }
  board.count_time(monotonic_nanoseconds() - start);
  if (const auto spent = board.leave()) finish(runner, task, *spent);
}

void Crew::recruit(const Board& board, std::uint32_t rank) noexcept {
  const std::uint32_t first = kRecruits * rank + 1;
  for (std::uint32_t other = first; other < std::min(first + kRecruits, board.threads()); ++other) {
    // A thread that is busy with something else cannot pass the word on.
    if (!rouse(board.slot_of(other))) recruit(board, other);
  }
}

void Crew::finish(Runner& runner, Task& task, std::uint64_t nanoseconds) noexcept {
  runner.owes_a_look = true;
  task.finish(nanoseconds);
  runner.owes_a_look = false;
}

}  // namespace weft::sched
