// How a crew's threads wait for work and are woken.
#include "lib/sched/crew.h"

#include <linux/futex.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <span>
#include <utility>

#include "lib/support/clock.h"
#include "lib/support/fork.h"
#include "lib/support/thread.h"

namespace weft::sched {
namespace {

/// How long a queued task is left to the thread that submitted it, which has its data in cache and is usually about to
/// wait for it. It is also how seldom a spinning thread disturbs the queue's cache line.
constexpr std::uint64_t kPatienceNanoseconds = 3'000;

/// A thread with nothing to do spins for a few times what it costs to be woken, and soon lets others have its CPU.
constexpr std::uint64_t kSpinNanoseconds = 200'000;
constexpr std::uint64_t kGreedyNanoseconds = 20'000;

/// Kernels keep their large data in scratch memory, but spilled registers and callbacks need some stack.
constexpr std::size_t kGuestStackBytes = std::size_t{1} << 20;

void relax() {
#ifdef __x86_64__
  __builtin_ia32_pause();
#else
  asm volatile("yield");
#endif
}

void futex(std::atomic<std::uint32_t>& word, int operation, std::uint32_t value) {
  syscall(SYS_futex, &word, operation, value, nullptr);
}

}  // namespace

thread_local Crew::Runner* Crew::current_runner = nullptr;

Crew::Crew(Placement placement)
    : placement_(std::move(placement)),
      size_(placement_.threads),
      generation_(fork_generation()),
      slots_(size_),
      boards_(size_ + 1) {
  if (placement_.cpus.size() != size_) return;
  slot_of_cpu_.resize(std::ranges::max(placement_.cpus) + 1);
  for (std::uint32_t slot = 0; slot < size_; ++slot) slot_of_cpu_[placement_.cpus[slot]] = slot;
}

Crew::~Crew() {
  stopping_.store(true);
  for (Slot& slot : slots_) {
    if (!slot.has_worker) continue;
    slot.awake.store(1);
    futex(slot.awake, FUTEX_WAKE_PRIVATE, 1);
    pthread_join(slot.worker, nullptr);
  }
}

bool Crew::start() noexcept {
  note_host_slot();
  return wake(lookout());
}

void Crew::submit(Task& task) noexcept {
  queue_.push(task);
  Runner* runner = current_runner;
  if (!runner || runner->crew != this) {
    note_host_slot();
  } else if (std::exchange(runner->owes_a_look, false)) {
    // This thread starts the task itself, unless a slow callback holds it up. The lookout is there for that case.
    if (lookout() != runner->slot) rouse(lookout());
    return;
  }
  summon();
}

void Crew::assist(const std::atomic<std::int32_t>& status) noexcept {
  Runner* outer = current_runner;
  if (outer && outer->crew == this) {
    // A callback or a native kernel is waiting, and holds a slot that may be the only one.
    Runner nested{.crew = this, .slot = outer->slot, .awaited = &status};
    serve_as_guest(nested);
    if (is_invited(nested.slot)) summon();
  } else {
    if (!placement_.takes_guests || free_stack_bytes() < kGuestStackBytes) return;
    Runner guest{.crew = this, .slot = note_host_slot(), .awaited = &status};
    if (!take_slot(guest.slot)) return;
    serve_as_guest(guest);
    slots_[guest.slot].taken.store(false);
    if (is_invited(guest.slot) && !wake(guest.slot)) summon();
  }
  if (!queue_.empty()) summon();
}

void Crew::serve_as_guest(Runner& guest) noexcept {
  Runner* outer = std::exchange(current_runner, &guest);
  while (!guest.is_done()) {
    if (run_one(guest)) continue;
    // Work that is still queued is not for a guest, whose slot should then go back to its worker.
    if (!spin_for_work(guest) || (!run_one(guest) && !queue_.empty())) break;
  }
  current_runner = outer;
}

void Crew::work(std::uint32_t slot) noexcept {
  Runner worker{.crew = this, .slot = slot};
  current_runner = &worker;
  while (!stopping_.load()) {
    if (has_work(slot) && take_slot(slot)) {
      while (run_one(worker)) {
      }
      slots_[slot].taken.store(false);
    }
    if (!spin_for_work(worker)) sleep(slot);
  }
}

bool Crew::spin_for_work(const Runner& runner) noexcept {
  const bool is_worker = !runner.is_guest();
  std::uint64_t now = monotonic_nanoseconds();
  std::uint64_t last_activity = now;
  const std::uint64_t greedy_until = is_worker && runner.slot == host_slot_ ? now : now + kGreedyNanoseconds;
  std::uint64_t pops = queue_.pops();
  bool task_waits = !queue_.empty();
  while (now - last_activity < kSpinNanoseconds && !stopping_.load(std::memory_order_relaxed)) {
    if (is_worker && slots_[runner.slot].taken.load()) return false;
    if (now >= greedy_until) sched_yield();
    for (const std::uint64_t until = now + kPatienceNanoseconds; now < until; now = monotonic_nanoseconds()) {
      if (runner.is_done()) return false;
      if (is_invited(runner.slot)) return true;
      relax();
    }
    const std::uint64_t earlier_pops = std::exchange(pops, queue_.pops());
    const bool served = pops != earlier_pops;
    if (task_waits && !served) return true;
    // One worker stays up while tasks keep coming, so that submitting them needs no system call.
    if (served && (!is_worker || runner.slot == lookout())) last_activity = now;
    task_waits = !queue_.empty();
  }
  return false;
}

void Crew::sleep(std::uint32_t slot) noexcept {
  Slot& own = slots_[slot];
  own.awake.store(0);
  if (stopping_.load() || (!own.taken.load() && has_work(slot))) own.awake.store(1);
  while (own.awake.load() == 0) futex(own.awake, FUTEX_WAIT_PRIVATE, 0);
}

bool Crew::wake(std::uint32_t slot) noexcept {
  Slot& other = slots_[slot];
  if (other.awake.load() != 0 || other.awake.exchange(1) != 0) return true;
  if (other.has_worker.exchange(true)) {
    futex(other.awake, FUTEX_WAKE_PRIVATE, 1);
    return true;
  }
  const std::span<const std::uint32_t> cpus = placement_.cpus;
  const auto worker = start_thread({.name = "weft-worker", .cpus = slot_of_cpu_.empty() ? cpus : cpus.subspan(slot, 1)},
                                   [this, slot] { work(slot); });
  if (worker) {
    other.worker = *worker;
  } else {
    other.has_worker.store(false);
    other.awake.store(0);
  }
  return worker.has_value();
}

/// True if the slot's worker is sure to look for work soon.
bool Crew::rouse(std::uint32_t slot) noexcept { return !slots_[slot].taken.load() && wake(slot); }

/// Makes sure that the queue is looked at. If all slots are in use, their threads look when they are done.
void Crew::summon() noexcept {
  const std::uint32_t host = host_slot_.load(std::memory_order_relaxed);
  for (std::uint32_t step = 1; step < size_; ++step) {
    if (rouse((host + step) % size_)) return;
  }
  if (!slots_[host].taken.load() && !lookout_comes_soon()) wake(host);
}

/// Waking the worker on the host's CPU stalls the host, so a lookout that is about to be free is worth a short wait.
bool Crew::lookout_comes_soon() const noexcept {
  const Slot& other = slots_[lookout()];
  if (size_ == 1 || (current_runner && current_runner->crew == this)) return false;
  const std::uint64_t pops = queue_.pops();
  for (const std::uint64_t until = monotonic_nanoseconds() + kPatienceNanoseconds; monotonic_nanoseconds() < until;) {
    if (queue_.empty() || (!other.taken.load() && other.awake.load() != 0)) return true;
    if (queue_.pops() != pops) return true;  // Whoever takes a task summons help for those behind it.
    relax();
  }
  return false;
}

bool Crew::is_invited(std::uint32_t slot) const noexcept {
  return std::ranges::any_of(std::span(boards_).first(boards_used_.load()),
                             [slot](const Board& board) { return board.invites(slot); });
}

std::uint32_t Crew::note_host_slot() noexcept {
  const auto cpu = static_cast<std::size_t>(sched_getcpu());
  const std::uint32_t slot = cpu < slot_of_cpu_.size() ? slot_of_cpu_[cpu] : 0;
  if (host_slot_.load(std::memory_order_relaxed) != slot) host_slot_.store(slot, std::memory_order_relaxed);
  return slot;
}

}  // namespace weft::sched
