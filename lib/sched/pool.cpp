// Makes a pool's crew when it is first needed in this process.
#include "lib/sched/pool.h"

#include <algorithm>
#include <memory>
#include <new>
#include <utility>

#include "lib/sched/crew.h"
#include "lib/support/clock.h"
#include "lib/support/fork.h"
#include "lib/support/thread.h"

namespace weft::sched {
namespace {

bool is_current(const Crew* crew) { return crew && crew->generation() == fork_generation(); }

/// A forked child often narrows its affinity, and our threads must stay within that.
Placement within_affinity(Placement placement) {
  const std::vector<std::uint32_t> allowed = allowed_cpus();
  std::erase_if(placement.cpus, [&](std::uint32_t cpu) { return !std::ranges::binary_search(allowed, cpu); });
  return placement;
}

void run_alone(Task& task) {
  Arena scratch;
  const std::uint64_t start = monotonic_nanoseconds();
  task.run(0, task.begin().items, scratch);
  task.finish(monotonic_nanoseconds() - start);
}

}  // namespace

Pool::Pool(Placement placement) : placement_(std::move(placement)) {}

Pool::~Pool() {
  if (is_current(crew_)) delete crew_.load();
}

Crew* Pool::make_crew(Crew* stale) noexcept try {
  // A crew from before a fork is abandoned: its threads are gone, and may have held its locks.
  auto crew = std::make_unique<Crew>(fork_generation() == 0 ? placement_ : within_affinity(placement_));
  if (!crew->start()) return nullptr;
  return crew_.compare_exchange_strong(stale, crew.get()) ? crew.release() : stale;
} catch (const std::bad_alloc&) {
  return nullptr;
}

void Pool::submit(Task& task) noexcept {
  Crew* crew = crew_.load(std::memory_order_acquire);
  if (!is_current(crew)) crew = make_crew(crew);
  if (crew) {
    crew->submit(task);
  } else {
    run_alone(task);
  }
}

void Pool::assist(const std::atomic<std::int32_t>& status) noexcept {
  if (Crew* crew = crew_.load(std::memory_order_acquire); is_current(crew)) crew->assist(status);
}

}  // namespace weft::sched
