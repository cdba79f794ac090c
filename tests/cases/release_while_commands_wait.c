/* The kernel, its program and its input buffer are released while a launch waits on a user event,
 * and the queue right after. The launch runs with the arguments it was given. User expectation:
 * the spec keeps objects alive for queued commands, but not when a user event is still unset. */
#include "case.h"
#include <stdatomic.h>
enum { N = 1 << 16 };
static atomic_int destroyed;
static int in[N], got[N];

static void CL_CALLBACK on_destroy(cl_mem m, void* data) {
  (void)m, (void)data;
  destroyed++;
}

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel(SOURCE(
    kernel void k(global int *out, global const int *in, int add) { out[get_global_id(0)] = in[get_global_id(0)] + add;
    }), "");
  for (int i = 0; i < N; i++) in[i] = 7 * i;
  cl_mem input = buffer_from(in, sizeof in), out = int_buffer(N);
  CL(clSetMemObjectDestructorCallback(input, on_destroy, NULL));
  cl_command_queue doomed = NEW(clCreateCommandQueueWithProperties(context, device, NULL, &err));
  cl_event gate = NEW(clCreateUserEvent(context, &err)), ran;
  ARG(k, 0, out), ARG(k, 1, input), ARG(k, 2, 3);
  CL(clEnqueueNDRangeKernel(doomed, k, 1, NULL, (size_t[]){N}, NULL, 1, &gate, &ran));
  ARG(k, 2, 999);
  CL(clReleaseKernel(k));
  CL(clReleaseMemObject(input));
  for (int i = 0; i < 4; i++) int_buffer(N); /* would reuse memory freed too early */
  SAME(destroyed, 0, "destructor calls before the launch");
  CL(clSetUserEventStatus(gate, CL_COMPLETE));
  CL(clReleaseCommandQueue(doomed));
  CL(clWaitForEvents(1, &ran));
  CL(clReleaseEvent(ran));
  read_back(out, got, sizeof got);
  for (int i = 0; i < N; i++) SAME(got[i], in[i] + 3, "item %d", i);
  for (double end = now() + 2; !destroyed && now() < end;) usleep(1000);
  SAME(destroyed, 1, "destructor calls after the launch");
}
