// Starts threads, and asks the system about this one.
#include "lib/support/thread.h"

#include <sched.h>
#include <unistd.h>

#include <array>
#include <cfenv>
#include <csignal>
#include <memory>
#include <new>
#include <utility>

namespace weft {
namespace {

/// Linux allows 8192 CPUs, and a `cpu_set_t` has room for 1024.
using CpuMask = std::array<cpu_set_t, 8>;

constexpr std::size_t kStackBytes = std::size_t{8} << 20;

struct Start {
  const char* name;
  CpuMask cpus;
  std::function<void()> body;
};

void* enter_thread(void* argument) {
  const std::unique_ptr<Start> start(static_cast<Start*>(argument));
  pthread_setname_np(pthread_self(), start->name);
  // This fails for an empty mask, or if the CPUs have been taken away. The inherited ones then serve.
  sched_setaffinity(0, sizeof(CpuMask), start->cpus.data());
  std::fesetenv(FE_DFL_ENV);
  start->body();
  return nullptr;
}

/// All but the faults, which would end the process past the host's handlers if they were blocked.
sigset_t blocked_signals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) sigdelset(&signals, fault);
  return signals;
}

}  // namespace

std::optional<pthread_t> start_thread(const ThreadOptions& options, std::function<void()> body) noexcept {
  std::unique_ptr<Start> start(new (std::nothrow) Start{options.name, {}, std::move(body)});
  if (!start) return std::nullopt;
  for (const std::uint32_t cpu : options.cpus) CPU_SET_S(cpu, sizeof(CpuMask), start->cpus.data());

  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  const sigset_t signals = blocked_signals();
  pthread_t thread{};
  const bool started = pthread_attr_setstacksize(&attributes, kStackBytes) == 0 &&
                       pthread_attr_setsigmask_np(&attributes, &signals) == 0 &&
                       pthread_create(&thread, &attributes, enter_thread, start.get()) == 0;
  pthread_attr_destroy(&attributes);
  if (!started) return std::nullopt;
  std::ignore = start.release();
  return thread;
}

std::size_t free_stack_bytes() noexcept {
  thread_local void* bottom = nullptr;
  thread_local std::size_t size = 0;
  if (pthread_attr_t attributes; !bottom && pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
  }
  const std::size_t free =
      reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - reinterpret_cast<std::uintptr_t>(bottom);
  return free < size ? free : 0;
}

std::vector<std::uint32_t> allowed_cpus() {
  CpuMask mine{}, main{};
  sched_getaffinity(0, sizeof mine, mine.data());
  sched_getaffinity(getpid(), sizeof main, main.data());
  CPU_OR_S(sizeof mine, mine.data(), mine.data(), main.data());
  const auto count = static_cast<std::size_t>(CPU_COUNT_S(sizeof mine, mine.data()));
  std::vector<std::uint32_t> cpus;
  for (std::uint32_t cpu = 0; cpus.size() < count; ++cpu) {
    if (CPU_ISSET_S(cpu, sizeof mine, mine.data())) cpus.push_back(cpu);
  }
  return cpus;
}

}  // namespace weft
