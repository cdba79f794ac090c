/* Each completion callback releases its own event, enqueues and flushes the next launch and
 * registers itself again; the last one completes a user event. By the spec: none of these block. */
#include "case.h"
enum { LINKS = 300 };
static cl_kernel kernel;
static cl_event done;

static void CL_CALLBACK next_link(cl_event finished, cl_int status, void* data) {
  size_t link = (size_t)data;
  SAME(status, CL_COMPLETE, "status of link %zu", link);
  CL(clReleaseEvent(finished));
  if (link == LINKS) {
    CL(clSetUserEventStatus(done, CL_COMPLETE));
    return;
  }
  cl_event event;
  CL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, (size_t[]){1}, NULL, 0, NULL, &event));
  CL(clFlush(queue));
  CL(clSetEventCallback(event, CL_COMPLETE, next_link, (void*)(link + 1)));
}

static void run_case(void) {
  set_up();
  kernel = build_kernel("kernel void k(global int *count) { *count += 1; }", "");
  cl_mem count = int_buffer(1);
  ARG(kernel, 0, count);
  done = NEW(clCreateUserEvent(context, &err));
  cl_event start = NEW(clCreateUserEvent(context, &err));
  CL(clSetEventCallback(start, CL_COMPLETE, next_link, NULL));
  CL(clSetUserEventStatus(start, CL_COMPLETE));
  CL(clWaitForEvents(1, &done));
  int got;
  read_back(count, &got, sizeof got);
  SAME(got, UNWRITTEN + LINKS, "counter");
}
