// What a pool runs: a number of items, in ranges, on any of its threads at once.
#pragma once

#include <cstdint>

#include "lib/sched/arena.h"

namespace weft::sched {

class Task {
 public:
  struct Size {
    /// Long enough to be worth every thread.
    static constexpr std::uint64_t kUnknownTime = 1'000'000'000;

    std::uint64_t items = 1;                   ///< Never zero.
    std::uint64_t nanoseconds = kUnknownTime;  ///< A guess at the time that one thread would take.
  };

  /// Called first, once.
  virtual Size begin() noexcept = 0;

  /// Called until each item has run once.
  virtual void run(std::uint64_t first, std::uint64_t end, Arena& scratch) noexcept = 0;

  /// Called last, under no lock, with the time that all threads spent. It may destroy the task and submit others.
  virtual void finish(std::uint64_t nanoseconds) noexcept = 0;

  /// It may block, so a host thread that only lends a hand must not take it.
  bool needs_worker = false;

  Task* next_in_queue = nullptr;

 protected:
  ~Task() = default;
};

}  // namespace weft::sched
