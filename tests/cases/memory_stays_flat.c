/* After a warm-up, repeated builds (program released before its kernel), launches and mapped
 * buffers leave resident memory about where it was. Plain user expectation. */
#include "case.h"
#include <malloc.h>
enum { ALLOWED_KIB = 4096, BYTES = 1 << 20 };

static long in_use_kib(void) {
  CL(clFinish(queue));
  usleep(50000);
  malloc_trim(0);
  long pages = 0;
  FILE* f = fopen("/proc/self/statm", "r");
  CHECK(f && fscanf(f, "%*d %ld", &pages) == 1 && fclose(f) == 0, "cannot read the resident size");
  return pages * (sysconf(_SC_PAGESIZE) / 1024);
}

static void builds(int n) {
  while (n--) build_and_verify(1);
}

static void launches(int n) {
  static cl_kernel k;
  if (!k) k = build_kernel("kernel void k(global int *p) { *p += 1; }", "");
  cl_mem m = int_buffer(1);
  ARG(k, 0, m);
  for (int i = 0; i < n; i++) {
    cl_event e;
    CL(clEnqueueNDRangeKernel(queue, k, 1, NULL, (size_t[]){1}, NULL, 0, NULL, &e));
    if (i % 100 == 99) CL(clWaitForEvents(1, &e));
    CL(clReleaseEvent(e));
  }
  int got;
  read_back(m, &got, sizeof got);
  SAME(got, UNWRITTEN + n, "counter");
  CL(clReleaseMemObject(m));
}

static void maps(int n) {
  while (n--) {
    cl_mem m = NEW(clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, &err));
    void* p = NEW(clEnqueueMapBuffer(queue, m, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, &err));
    CL(clEnqueueUnmapMemObject(queue, m, memset(p, 1, BYTES), 0, NULL, NULL));
    CL(clReleaseMemObject(m));
  }
}

static void run_case(void) {
  set_up();
  struct {
    const char* name;
    void (*run)(int);
    int n;
  } loads[] = {{"builds", builds, 15}, {"launches", launches, 30000}, {"mapped buffers", maps, 200}};
  int grown = 0;
  for (int i = 0; i < COUNT(loads); i++) {
    loads[i].run(loads[i].n / 5);
    long before = in_use_kib();
    loads[i].run(loads[i].n);
    long growth = in_use_kib() - before;
    fprintf(stderr, "%d %s: %+ld KiB\n", loads[i].n, loads[i].name, growth);
    grown += growth > ALLOWED_KIB;
  }
  SAME(grown, 0, "loads that grew memory by over %d KiB", ALLOWED_KIB);
}
