/* With a warm cache, commands run even in a process that may start no thread. */
#include "process.h"
#include <errno.h>
#include <pthread.h>
#include <dlfcn.h>
static int threads_are_refused;

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*body)(void*), void* argument) {
  __typeof__(pthread_create)* create = dlsym(RTLD_NEXT, "pthread_create");
  return threads_are_refused ? EAGAIN : create(thread, attributes, body, argument);
}

static void use(void) {
  enum { N = 100000 };
  static int got[N];
  set_up();
  run_ints(build_kernel("kernel void k(global int *o) { o[get_global_id(0)] += get_global_id(0); }", ""), got, N, 0);
  for (int i = 0; i < N; i++) SAME(got[i], UNWRITTEN + i, "item %d", i);
}

static void run_case(void) {
  succeeds_in_child(use, "the first process");
  threads_are_refused = 1;
  use();
  SAME(status_number("/proc/self/status", "Threads:"), 1, "threads");
}
