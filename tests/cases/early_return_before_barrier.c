/* A bounds check returns before a barrier. The bound is a multiple of the group size, so each
 * group returns whole or not at all, and the rest keep their ids. By the spec. */
#include "case.h"
enum { GROUP = 8, N = 40 };

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel(SOURCE(
    kernel void k(global int *out, ulong bound) {
      local int mirror[8];
      if (get_global_id(0) >= bound) return;
      mirror[7 - get_local_id(0)] = get_global_id(0);
      barrier(CLK_LOCAL_MEM_FENCE);
      out[get_global_id(0)] = 100 * get_global_id(0) + mirror[get_local_id(0)];
    }), "");
  for (int bound = N; bound >= 0; bound -= GROUP) {
    int got[N];
    ARG(k, 1, (cl_ulong)bound);
    run_ints(k, got, N, GROUP);
    for (int i = 0; i < N; i++) SAME(got[i], i < bound ? 100 * i + (i ^ 7) : UNWRITTEN, "bound %d, item %d", bound, i);
  }
}
