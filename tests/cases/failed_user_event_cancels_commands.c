/* A command that waits on a failed user event does not run and waiting for it reports an error,
 * whether the event fails after the enqueue (by the spec) or had failed before it (user
 * expectation; refusing the enqueue is fine too). */
#include "case.h"

static void run_case(void) {
  for (int before = 0; before < 2; before++) {
    const char* when = before ? "before" : "after";
    set_up();
    int got = 5;
    cl_event gate = NEW(clCreateUserEvent(context, &err)), command;
    if (before) CL(clSetUserEventStatus(gate, -1));
    cl_int rc = clEnqueueReadBuffer(queue, int_buffer(1), CL_FALSE, 0, sizeof got, &got, 1, &gate, &command);
    if (before && rc != CL_SUCCESS) break;
    CL(rc);
    CL(clFlush(queue));
    if (!before) CL(clSetUserEventStatus(gate, -1));
    cl_int status = CL_QUEUED;
    for (double end = now() + 3; status > CL_COMPLETE && now() < end; usleep(1000))
      CL(clGetEventInfo(command, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    CHECK(status < 0, "event failed %s the enqueue: expected a negative command status, got %d", when, status);
    SAME(clWaitForEvents(1, &command), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "event failed %s: wait", when);
    SAME(got, 5, "event failed %s: destination of the cancelled read", when);
  }
}
