/* A typical run with a warm cache is repeated with each of its allocations failing in turn. It either gives the right
 * result or fails with a code for lack of memory, callbacks still fire, and the next run is right. */
#include "process.h"
#include <errno.h>
#include <stdatomic.h>
enum { N = 16384 };

/* glibc's own names for its allocator. */
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void*, size_t);
void* __libc_memalign(size_t, size_t);

/* The allocation that takes this from 1 to 0 fails. */
static atomic_long countdown;
static atomic_int callbacks_due;

static int fails(void) { return countdown-- == 1 && (errno = ENOMEM); }
void* malloc(size_t size) { return fails() ? NULL : __libc_malloc(size); }
void* calloc(size_t count, size_t size) { return fails() ? NULL : __libc_calloc(count, size); }
void* realloc(void* old, size_t size) { return fails() ? NULL : __libc_realloc(old, size); }
void* aligned_alloc(size_t alignment, size_t size) { return fails() ? NULL : __libc_memalign(alignment, size); }
int posix_memalign(void** result, size_t alignment, size_t size) {
  return (*result = aligned_alloc(alignment, size)) ? 0 : ENOMEM;
}

static void CL_CALLBACK count_callback(cl_event event, cl_int status, void* data) {
  (void)event, (void)status, (void)data;
  callbacks_due--;
}

static cl_int typical_run(void) {
  static int data[N];
  const char* source = "kernel void k(global int *p, int a) { p[get_global_id(0)] += a * get_local_id(0); }";
  for (int i = 0; i < N; i++) data[i] = i;
  cl_int rc, three = 3;
  cl_event event = NULL;
  cl_context c = clCreateContext(NULL, 1, &device, NULL, NULL, &rc);
  cl_command_queue q = rc ? NULL : clCreateCommandQueueWithProperties(c, device, NULL, &rc);
  cl_program p = rc ? NULL : clCreateProgramWithSource(c, 1, &source, NULL, &rc);
  if (!rc) rc = clBuildProgram(p, 0, NULL, "-D UNUSED=1", NULL, NULL);
  cl_kernel k = rc ? NULL : clCreateKernel(p, "k", &rc);
  cl_mem m = rc ? NULL : clCreateBuffer(c, 0, sizeof data, NULL, &rc);
  if (!rc) rc = clEnqueueWriteBuffer(q, m, CL_FALSE, 0, sizeof data, data, 0, NULL, NULL);
  if (!rc) rc = clSetKernelArg(k, 0, sizeof(cl_mem), &m);
  if (!rc) rc = clSetKernelArg(k, 1, sizeof three, &three);
  if (!rc) rc = clEnqueueNDRangeKernel(q, k, 1, NULL, (size_t[]){N}, (size_t[]){64}, 0, NULL, &event);
  if (!rc) rc = clSetEventCallback(event, CL_COMPLETE, count_callback, NULL);
  if (!rc) callbacks_due++;
  if (!rc) rc = clEnqueueReadBuffer(q, m, CL_TRUE, 0, sizeof data, data, 1, &event, NULL);
  for (int i = 0; !rc && i < N; i++) SAME(data[i], i + 3 * (i % 64), "item %d", i);

  while (q && clFinish(q) == CL_OUT_OF_HOST_MEMORY) continue;
  if (event) CL(clReleaseEvent(event));
  if (m) CL(clReleaseMemObject(m));
  if (k) CL(clReleaseKernel(k));
  if (p) CL(clReleaseProgram(p));
  if (q) CL(clReleaseCommandQueue(q));
  if (c) CL(clReleaseContext(c));
  while (callbacks_due) usleep(100);
  return rc;
}

static void warm_the_cache(void) {
  set_up();
  CL(typical_run());
}

static void run_case(void) {
  succeeds_in_child(warm_the_cache, "the first process");
  set_up();
  long turn = 1, refusals = 0;
  for (long left = 0; left <= 0; turn++) {
    countdown = turn;
    cl_int rc = typical_run();
    left = atomic_exchange(&countdown, 0);
    CHECK(rc == CL_SUCCESS || rc == CL_OUT_OF_HOST_MEMORY || rc == CL_OUT_OF_RESOURCES ||
              rc == CL_MEM_OBJECT_ALLOCATION_FAILURE || rc == CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
          "allocation %ld: expected success or a lack of memory, got %d", turn, rc);
    refusals += rc != CL_SUCCESS;
    CL(typical_run());
  }
  fprintf(stderr, "%ld allocations, %ld refusals\n", turn, refusals);
  CHECK(refusals > 20, "expected the failures to reach the runtime, got %ld refusals", refusals);
}
