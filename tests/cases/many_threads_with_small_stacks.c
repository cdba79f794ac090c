/* Threads with 64 KiB of stack open the platform at the same moment, and build and launch side by side. */
#include "case.h"
#include <pthread.h>
enum { THREADS = 6 };
static pthread_barrier_t together;

static void* use(void* seed) {
  cl_platform_id platform;
  pthread_barrier_wait(&together);
  CL(clGetPlatformIDs(1, &platform, NULL));
  pthread_barrier_wait(&together); /* ThreadSanitizer cannot see the system's loader order its first calls. */
  if (!seed) set_up();
  pthread_barrier_wait(&together);
  for (int i = 0; i < 20; i++) build_and_verify((long)seed / 2);
  return NULL;
}

static void run_case(void) {
  pthread_t threads[THREADS];
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 64 << 10);
  pthread_barrier_init(&together, NULL, THREADS);
  for (long i = 0; i < THREADS; i++) CHECK(pthread_create(threads + i, &small, use, (void*)i) == 0, "no thread");
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}
