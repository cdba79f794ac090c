// Threads that stay out of the host's way: they take none of its signals, and inherit none of its modes.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

namespace weft {

struct ThreadOptions {
  const char* name = "weft";
  std::span<const std::uint32_t> cpus;  ///< Where it may run. Empty: wherever its creator may.
};

/// Returns a joinable thread, or nothing if the system refuses.
std::optional<pthread_t> start_thread(const ThreadOptions& options, std::function<void()> body) noexcept;

/// The unused stack of this thread. Zero on a stack that the host made itself, such as a coroutine's.
std::size_t free_stack_bytes() noexcept;

/// The CPUs that this thread or the main thread may run on, ascending.
std::vector<std::uint32_t> allowed_cpus();

}  // namespace weft
