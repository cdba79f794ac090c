/* A chain of a million commands waits behind one user event. Whether that completes or fails, the chain unwinds on a
 * flat stack and in linear time. */
#include "case.h"
enum { LENGTH = 1000000 };

static cl_int run_chain(cl_kernel k, cl_mem counter, cl_int gate_status) {
  cl_event gate = NEW(clCreateUserEvent(context, &err)), last = gate;
  CL(clRetainEvent(gate));
  for (int i = 0; i < LENGTH; i++) {
    cl_event next;
    if (i % 1000 == 0)
      CL(clEnqueueNDRangeKernel(queue, k, 1, NULL, (size_t[]){1}, NULL, 1, &last, &next));
    else if (i < LENGTH / 2)
      CL(clEnqueueMarkerWithWaitList(queue, 1, &last, &next));
    else
      CL(clEnqueueCopyBuffer(queue, counter, counter, 0, sizeof(int), sizeof(int), 1, &last, &next));
    CL(clReleaseEvent(last));
    last = next;
  }
  CL(clSetUserEventStatus(gate, gate_status));
  return clWaitForEvents(1, &last);
}

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel("kernel void k(global int *p) { *p += 1; }", "");
  int got[2] = {0, 0};
  cl_mem counter = buffer_from(got, sizeof got);
  ARG(k, 0, counter);
  SAME(run_chain(k, counter, CL_COMPLETE), CL_SUCCESS, "status of the chain");
  SAME(run_chain(k, counter, -1), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "status of the failed chain");
  read_back(counter, got, sizeof got);
  SAME(got[1], LENGTH / 1000, "launches before the last copy");
}
