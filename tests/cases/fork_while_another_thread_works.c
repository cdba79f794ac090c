/* Children that are forked while another thread compiles and launches can use contexts of their own. */
#include "process.h"
#include <pthread.h>
#include <stdatomic.h>
static atomic_int stop;

static void* keep_busy(void* unused) {
  for (int i = 0; !stop; i++) build_and_verify(i % 50 ? 1 : i);
  return unused;
}

static void use_own_context(void) {
  set_up();
  build_and_verify(-getpid());
}

static void run_case(void) {
  set_up();
  pthread_t thread;
  CHECK(pthread_create(&thread, NULL, keep_busy, NULL) == 0, "cannot start a thread");
  for (int i = 0; i < 6; i++) succeeds_in_child(use_own_context, "a child");
  stop = 1;
  pthread_join(thread, NULL);
}
