/* Kernels round to nearest whatever the host thread has selected (by the spec). They do not trap
 * when the host does, and one that flushes denormals leaves the host's modes alone (user expectation). */
#include "case.h"
#include <fenv.h>
enum { N = 4096 };
static int rounding, traps;

static void with_host_modes(void) {
  union {
    float f;
    int bits;
  } want = {1.0f}; /* 1 + 2^-30, rounded to nearest */
  static int got[N];
  fesetround(rounding);
  feenableexcept(traps);
  set_up();
  cl_kernel k = build_kernel(
      SOURCE(
    kernel void k(global int *out, float one, float small, float zero) { out[get_global_id(0)] = as_int(one + small) + (isinf(one / zero) ? 0 : 1000);
    }),
                         "-cl-denorms-are-zero");
  ARG(k, 1, 1.0f), ARG(k, 2, 0x1p-30f), ARG(k, 3, 0.0f);
  run_ints(k, got, N, 16);
  for (int i = 0; i < N; i++) SAME(got[i], want.bits, "bits of the sum, item %d", i);
  volatile float one = 1.0f, small = 0x1p-30f, denormal = 0x1p-140f;
  SAME(one + small > one, rounding == FE_UPWARD, "the host rounds up afterwards");
  SAME(denormal * one != 0, 1, "the host keeps denormals afterwards");
  SAME(fegetexcept(), traps, "traps enabled on the host afterwards");
}

static void run_case(void) {
  const char* names[] = {"default modes", "rounding up", "trapping division by zero"};
  int failed = 0;
  for (int i = 0; i < COUNT(names); i++) {
    fprintf(stderr, "host with %s\n", names[i]);
    rounding = i == 1 ? FE_UPWARD : FE_TONEAREST;
    traps = i == 2 ? FE_DIVBYZERO : 0;
    failed += await(spawn(with_host_modes), 9) != 0;
  }
  SAME(failed, 0, "failed host settings");
}
