/* Work-items load every second to fourth element behind a test. The last one that passes reads the
 * buffer's last element, and the next page is inaccessible. By the spec. */
#include "case.h"
enum { N = 128 };

static void run_case(void) {
  set_up();
  for (int step = 2; step <= 4; step++) {
    char options[32];
    snprintf(options, sizeof options, "-DSTEP=%d", step);
    cl_kernel k = build_kernel(SOURCE(
      kernel void k(global int *out, global const int *table, int first, int n) {
        int i = get_global_id(0) - first;
        out[i + first] = i >= 0 && i < n ? table[i * STEP] : 5;
      }), options);
    for (int n = 1; n <= 70; n += 3) {
      int length = (n - 1) * step + 1, first = n % 11, got[N];
      int* table = before_guard_page(length * sizeof(int));
      for (int i = 0; i < length; i++) table[i] = 100 + i;
      ARG(k, 1, NEW(clCreateBuffer(context, CL_MEM_USE_HOST_PTR, length * sizeof(int), table, &err)));
      ARG(k, 2, first), ARG(k, 3, n);
      run_ints(k, got, N, 64);
      for (int i = -first; i < N - first; i++)
        SAME(got[i + first], i >= 0 && i < n ? 100 + i * step : 5, "item %d of %d, step %d", i, n, step);
    }
  }
}
