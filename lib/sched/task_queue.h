// The tasks that no thread has begun, oldest first.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "lib/sched/board.h"
#include "lib/sched/task.h"

namespace weft::sched {

class alignas(kUnshared) TaskQueue {
 public:
  void push(Task& task) noexcept {
    const std::scoped_lock lock(mutex_);
    task.next_in_queue = nullptr;
    *end_ = &task;
    end_ = &task.next_in_queue;
    size_.fetch_add(1);
  }

  /// A guest gets only a task that waits alone, which is then most likely the one that it is waiting for.
  Task* pop(bool for_guest) noexcept {
    if (empty()) return nullptr;
    const std::scoped_lock lock(mutex_);
    Task* task = first_;
    if (!task || (for_guest && (task->next_in_queue || task->needs_worker))) return nullptr;
    first_ = task->next_in_queue;
    if (!first_) end_ = &first_;
    size_.store(size_.load(std::memory_order_relaxed) - 1, std::memory_order_relaxed);
    pops_.store(pops() + 1, std::memory_order_relaxed);
    return task;
  }

  bool empty() const noexcept { return size_.load() == 0; }

  /// While this stands still, nobody is serving the queue.
  std::uint64_t pops() const noexcept { return pops_.load(std::memory_order_relaxed); }

 private:
  std::mutex mutex_;
  std::atomic<std::uint64_t> size_{0};
  std::atomic<std::uint64_t> pops_{0};
  Task* first_ = nullptr;
  Task** end_ = &first_;
};

}  // namespace weft::sched
