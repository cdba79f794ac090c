// The threads of one device.
#pragma once

#include <atomic>
#include <cstdint>
#include <vector>

#include "lib/sched/task.h"

namespace weft::sched {

struct Placement {
  std::uint32_t threads = 1;

  /// Where the workers may run; anywhere if it is empty. If there is one CPU for each, each is pinned to its own.
  std::vector<std::uint32_t> cpus;

  /// Host threads may run tasks while they wait, on whatever CPU they are.
  bool takes_guests = true;
};

class Crew;

/// It has no threads until a task needs them, and starts afresh in the child of a fork.
class Pool {
 public:
  explicit Pool(Placement placement);

  /// All tasks must have finished.
  ~Pool();

  /// If the system refuses even one thread, the task runs here and now.
  void submit(Task& task) noexcept;

  /// Runs tasks in place of a worker until `status` is zero or less, or until there has been nothing to do for a while.
  void assist(const std::atomic<std::int32_t>& status) noexcept;

 private:
  Crew* make_crew(Crew* stale) noexcept;

  const Placement placement_;
  std::atomic<Crew*> crew_{nullptr};
};

}  // namespace weft::sched
