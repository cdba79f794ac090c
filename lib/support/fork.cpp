// The fork handlers.
#include "lib/support/fork.h"

#include <pthread.h>

namespace weft {
namespace {

// glibc's lock prefers readers, which makes nesting safe.
pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;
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

ForkDelay::ForkDelay() { pthread_rwlock_rdlock(&gate); }

ForkDelay::~ForkDelay() { pthread_rwlock_unlock(&gate); }

}  // namespace weft
