/* A kernel that runs often with the same values is compiled for them in the background. Results stay right, also when
 * the values then change, and a later process finds that code without the compiler. */
#include "process.h"
enum { N = 4096, TURNS = 500 };
static cl_kernel k;

static void verify(int n, int turns) {
  static int got[N];
  ARG(k, 1, turns);
  run_ints(k, got, n, 64);
  for (int i = 0; i < n; i += 97) {
    unsigned want = i;
    for (int turn = 0; turn < turns; turn++) want = (want ^ want >> 3) * 5 + n;
    SAME((unsigned)got[i], want, "item %d of %d after %d turns", i, n, turns);
  }
}

static void start(void) {
  set_up();
  k = build_kernel(SOURCE(
    kernel void k(global uint *out, int turns) {
      uint v = get_global_id(0);
      for (int turn = 0; turn < turns; turn++) v = (v ^ v >> 3) * 5 + get_global_size(0);
      out[get_global_id(0)] = v;
    }), "");
  verify(N, TURNS);
}

static void first(void) {
  start();
  for (int entries = for_each_entry(NULL); for_each_entry(NULL) == entries;) verify(N, TURNS);
  for (int i = 0; i < 50; i++) verify(N, TURNS);
  verify(N, TURNS + 1);
  verify(N / 2, TURNS);
}

static void later(void) {
  start();
  for (int i = 0; i < 300; i++) verify(N, TURNS);
  SAME(compiler_is_loaded(), 0, "compiler loaded for a kernel that was improved before");
}

/* Each trial leaves code, and then its outcome, in the cache. */
static void tries_other_tiles(void) {
  unsetenv("WEFT_WIDTH");
  setenv("WEFT_CPU", "x86-64", 1); /* With wider registers, one tile may be far ahead of all others. */
  start();
  for (int entries = for_each_entry(NULL); for_each_entry(NULL) < entries + 3;) verify(N, TURNS);
}

static void run_case(void) {
  setenv("WEFT_WIDTH", "8", 1);
  succeeds_in_child(first, "the first process");
  succeeds_in_child(later, "the later process");
  succeeds_in_child(tries_other_tiles, "a process that may choose its tiles");
}
