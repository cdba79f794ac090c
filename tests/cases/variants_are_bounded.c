/* A program that never uses the same group size twice gets right results, and soon stops compiling. */
#include "process.h"

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel("kernel void k(global int *o) { o[get_global_id(0)] = get_local_id(0); }", "");
  int got[600], entries = 0;
  for (int group = 1; group <= 200; group++) {
    run_ints(k, got, 3 * group, group);
    for (int i = 0; i < 3 * group; i++) SAME(got[i], i % group, "group size %d, item %d", group, i);
    if (group == 20) entries = for_each_entry(NULL);
  }
  SAME(for_each_entry(NULL), entries, "entries in the cache after 180 more sizes");
}
