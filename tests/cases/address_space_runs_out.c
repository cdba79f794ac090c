/* Under a real limit on the address space, calls fail with the specification's codes, and afterwards the context, the
 * queue and earlier data still serve. */
#include "process.h"
#include <sys/resource.h>
enum { MIB = 1 << 20, N = 1024 };

static void limit_to(rlim_t bytes) {
  CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, RLIM_INFINITY}) == 0, "cannot limit the address space");
}

static int is_refusal(cl_int rc) {
  return rc == CL_MEM_OBJECT_ALLOCATION_FAILURE || rc == CL_OUT_OF_RESOURCES || rc == CL_OUT_OF_HOST_MEMORY;
}

static void run_case(void) {
  limit_to(2048L * MIB);
  set_up();
  cl_ulong reported;
  CL(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof reported, &reported, NULL));
  CHECK(reported < 2048L * MIB, "expected less memory than the limit, got %lu", reported);
  cl_mem earlier = int_buffer(N);
  cl_kernel hungry = build_kernel(SOURCE(
    kernel void k(global int *out, int step) {
      int big[65536];
      for (int j = 0; j < 65536; j++) big[j * step % 65536] = j;
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = big[get_global_id(0) * step];
    }), "");
  ARG(hungry, 0, int_buffer(256)), ARG(hungry, 1, 5);
  launch(hungry, 256, 256);
  build_and_verify(1);

  limit_to(status_number("/proc/self/status", "VmSize:") * 1024 + 32 * MIB);
  cl_mem buffers[100];
  cl_int rc = CL_SUCCESS;
  int count = 0;
  for (; rc == CL_SUCCESS && count < COUNT(buffers); count++)
    buffers[count] = clCreateBuffer(context, 0, 8 * MIB, NULL, &rc);
  SAME(rc, CL_MEM_OBJECT_ALLOCATION_FAILURE, "status of buffer %d", count);

  cl_event event;
  rc = clEnqueueNDRangeKernel(queue, hungry, 1, NULL, (size_t[]){256}, (size_t[]){256}, 0, NULL, &event);
  if (rc == CL_SUCCESS && clWaitForEvents(1, &event) != CL_SUCCESS)
    CL(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof rc, &rc, NULL));
  CHECK(rc == CL_SUCCESS || is_refusal(rc), "expected success or a refusal of the launch, got %d", rc);

  const char* source = "kernel void k(global int *o) { *o = 5; }";
  rc = clBuildProgram(NEW(clCreateProgramWithSource(context, 1, &source, NULL, &err)), 0, NULL, "", NULL, NULL);
  CHECK(rc == CL_SUCCESS || is_refusal(rc), "expected success or a refusal of the build, got %d", rc);

  for (int i = 0; i < count - 1; i++) CL(clReleaseMemObject(buffers[i]));
  limit_to(2048L * MIB);
  int got[N];
  read_back(earlier, got, sizeof got);
  for (int i = 0; i < N; i++) SAME(got[i], UNWRITTEN, "earlier data at %d", i);
  build_and_verify(2);
}
