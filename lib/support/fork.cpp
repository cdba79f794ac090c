// The fork handlers.
#include "lib/support/fork.h"

#include <pthread.h>

namespace weft {
namespace {

pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
thread_local std::uint32_t nested_delays = 0;
std::uint32_t generation = 0;

[[gnu::constructor]] void watch_forks() {
  pthread_atfork([] { pthread_rwlock_wrlock(&gate); }, [] { pthread_rwlock_unlock(&gate); },
                 [] {
                   pthread_rwlock_init(&gate, nullptr);  // The child's thread is not the lock's owner.
                   ++generation;
                 });
}

}  // namespace

std::uint32_t fork_generation() { return generation; }

ForkDelay::ForkDelay() {
  if (nested_delays++ == 0) pthread_rwlock_rdlock(&gate);
}

ForkDelay::~ForkDelay() {
  if (--nested_delays == 0) pthread_rwlock_unlock(&gate);
}

}  // namespace weft
