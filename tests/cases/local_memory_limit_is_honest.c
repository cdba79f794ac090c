/* All of CL_DEVICE_LOCAL_MEM_SIZE is usable through one argument. Two arguments of that size
 * either work as well or are refused with an error; the process survives. By the spec. */
#include "case.h"

static void run_case(void) {
  set_up();
  cl_ulong limit;
  CL(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof limit, &limit, NULL));
  const char *source = SOURCE(
    kernel void k(global int *out, int n, local int *a EXTRA) {
      int me = get_local_id(0), sum = 0;
      for (int j = me; j < n; j += 8) { B[j] = j % 3; a[j] = j % 11; }
      barrier(CLK_LOCAL_MEM_FENCE);
      for (int j = 7 - me; j < n; j += 8) sum += a[j] + B[j];
      out[get_global_id(0)] = sum;
    });
  for (int twice = 0; twice < 2; twice++) {
    char text[1024];
    snprintf(text, sizeof text, "%s\n%s", twice ? "#define EXTRA , local int *B" : "#define EXTRA\n#define B a",
             source);
    cl_kernel k = build_kernel(text, "");
    int n = limit / sizeof(int), got[32];
    cl_mem out = int_buffer(32);
    ARG(k, 0, out), ARG(k, 1, n);
    CL(clSetKernelArg(k, 2, limit, NULL));
    cl_int rc = twice ? clSetKernelArg(k, 3, limit, NULL) : CL_SUCCESS;
    if (!rc) rc = clEnqueueNDRangeKernel(queue, k, 1, NULL, (size_t[]){32}, (size_t[]){8}, 0, NULL, NULL);
    if (twice && rc == CL_OUT_OF_RESOURCES) break;
    CL(rc);
    read_back(out, got, sizeof got);
    for (int i = 0; i < 32; i++) {
      int want = 0;
      for (int j = 7 - i % 8; j < n; j += 8) want += j % 11 + (twice ? j % 3 : j % 11);
      SAME(got[i], want, "%d local arguments, item %d", twice + 1, i);
    }
  }
  build_and_verify(1);
}
