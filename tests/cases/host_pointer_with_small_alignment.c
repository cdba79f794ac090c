/* CL_MEM_USE_HOST_PTR memory aligned only to its element type works in a vectorisable kernel,
 * maps back to the same address, and its neighbours are untouched. By the spec. */
#include "case.h"
enum { N = 1000 };

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel("kernel void k(global int *p) { p[get_global_id(0)] *= 3; }", "");
  for (int skew = 1; skew <= 8; skew++) {
    static _Alignas(4096) int memory[N + 16];
    for (int i = 0; i < COUNT(memory); i++) memory[i] = i + 1;
    cl_mem m = NEW(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, N * sizeof(int), memory + skew, &err));
    ARG(k, 0, m);
    launch(k, N, 0);
    int* mapped = NEW(clEnqueueMapBuffer(queue, m, CL_TRUE, CL_MAP_READ, 0, N * sizeof(int), 0, NULL, NULL, &err));
    CHECK(mapped == memory + skew, "expected the map at %p, got %p", (void*)(memory + skew), (void*)mapped);
    for (int i = 0; i < COUNT(memory); i++)
      SAME(memory[i], (i >= skew && i < skew + N ? 3 : 1) * (i + 1), "skew %d, element %d", skew, i);
    CL(clEnqueueUnmapMemObject(queue, m, mapped, 0, NULL, NULL));
    CL(clFinish(queue));
    CL(clReleaseMemObject(m));
  }
}
