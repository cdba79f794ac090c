// The running state of a pool: who works, who spins, who sleeps, and who wakes whom.
//
// There is a slot for each thread that may run tasks at once, and a worker for each slot. A host thread that waits
// takes the slot of its CPU as a guest, while that slot's worker sleeps. So the CPUs are never oversubscribed, and a
// small launch runs on the thread that enqueued it.
//
// No task is forgotten, because each side writes before it reads, in sequential consistency. Whoever adds work, takes a
// slot or gives one up as a guest then looks for an awake worker with a free slot, and wakes one if there is none. A
// worker says that it sleeps and then looks for work once more.
#pragma once

#include <pthread.h>

#include <atomic>
#include <cstdint>
#include <vector>

#include "lib/sched/board.h"
#include "lib/sched/pool.h"
#include "lib/sched/task_queue.h"

namespace weft::sched {

class Crew {
 public:
  explicit Crew(Placement placement);
  ~Crew();

  /// Starts one worker. The others start when they are first woken, and are done without if the system refuses.
  bool start() noexcept;

  void submit(Task& task) noexcept;
  void assist(const std::atomic<std::int32_t>& status) noexcept;

  std::uint32_t generation() const { return generation_; }

 private:
  struct alignas(kUnshared) Slot {
    std::atomic<bool> taken{false};
    std::atomic<std::uint32_t> awake{0};  ///< Its worker's futex.
    std::atomic<bool> has_worker{false};
    pthread_t worker{};
    Arena scratch;
  };

  /// A thread in a slot.
  struct Runner {
    Crew* crew;
    std::uint32_t slot;
    const std::atomic<std::int32_t>* awaited = nullptr;  ///< Null for a worker.
    bool owes_a_look = false;  ///< It is finishing a task, and will look at the queue right after.

    bool is_guest() const { return awaited != nullptr; }
    bool is_done() const { return awaited && awaited->load(std::memory_order_acquire) <= 0; }
  };

  // crew.cpp: waiting and waking.
  void work(std::uint32_t slot) noexcept;
  void serve_as_guest(Runner& guest) noexcept;
  bool take_slot(std::uint32_t slot) noexcept { return !slots_[slot].taken.exchange(true); }
  bool has_work(std::uint32_t slot) const noexcept { return !queue_.empty() || is_invited(slot); }
  bool spin_for_work(const Runner& runner) noexcept;
  void sleep(std::uint32_t slot) noexcept;
  bool wake(std::uint32_t slot) noexcept;
  bool rouse(std::uint32_t slot) noexcept;
  void summon() noexcept;
  bool lookout_comes_soon() const noexcept;
  bool is_invited(std::uint32_t slot) const noexcept;
  std::uint32_t note_host_slot() noexcept;
  std::uint32_t lookout() const noexcept { return (host_slot_.load(std::memory_order_relaxed) + 1) % size_; }

  // execution.cpp: running tasks.
  bool run_one(Runner& runner) noexcept;
  void lead(Runner& runner, Task& task) noexcept;
  Board* join_board(std::uint32_t slot) noexcept;
  Board* claim_board() noexcept;
  void take_part(Runner& runner, Board& board, std::uint64_t start) noexcept;
  void recruit(const Board& board, std::uint32_t rank) noexcept;
  void finish(Runner& runner, Task& task, std::uint64_t nanoseconds) noexcept;

  static thread_local Runner* current_runner;

  const Placement placement_;
  const std::uint32_t size_;
  const std::uint32_t generation_;
  std::vector<std::uint32_t> slot_of_cpu_;  ///< Empty unless the workers are pinned.
  std::vector<Slot> slots_;
  std::vector<Board> boards_;
  std::atomic<std::uint32_t> boards_used_{0};  ///< Those beyond have never been open.
  std::atomic<std::uint32_t> host_slot_{0};    ///< Where the host last was. Its worker is the last to be woken.
  std::atomic<bool> stopping_{false};
  TaskQueue queue_;
};

}  // namespace weft::sched
