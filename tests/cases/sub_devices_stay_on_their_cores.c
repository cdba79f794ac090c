/* The work of two sub-devices of one compute unit each runs on two different CPUs, and cannot leave them. */
#include "case.h"
#include <sched.h>

static void note_affinity(void* arguments) { sched_getaffinity(0, sizeof(cpu_set_t), *(cpu_set_t**)arguments); }

static void run_case(void) {
  cpu_set_t allowed, seen[2];
  cl_uint units;
  set_up();
  sched_getaffinity(0, sizeof allowed, &allowed);
  CL(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  if (units < 2 || (int)units != CPU_COUNT(&allowed)) SKIP("needs two CPUs and no quota");

  cl_device_id parts[2];
  const cl_device_partition_property counts[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1, 1, 0, 0};
  CL(clCreateSubDevices(device, counts, 2, parts, NULL));
  for (int i = 0; i < 2; i++) {
    context = NEW(clCreateContext(NULL, 1, parts + i, NULL, NULL, &err));
    queue = NEW(clCreateCommandQueueWithProperties(context, parts[i], NULL, &err));
    build_and_verify(1);
    cpu_set_t* result = seen + i;
    CL(clEnqueueNativeKernel(queue, note_affinity, &result, sizeof(void*), 0, NULL, NULL, 0, NULL, NULL));
    CL(clFinish(queue));
    SAME(CPU_COUNT(result), 1, "CPUs of sub-device %d", i);
    CL(clReleaseCommandQueue(queue));
    CL(clReleaseContext(context));
    CL(clReleaseDevice(parts[i]));
  }
  CHECK(!CPU_EQUAL(seen, seen + 1), "expected different CPUs, got the same");
}
