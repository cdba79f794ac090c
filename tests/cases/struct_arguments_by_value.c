/* Structs of shapes a host ABI would split or pad, and a float3, each count as one argument and
 * arrive intact; every work-item gets its own copy to modify. By the spec. */
#include "case.h"
enum { N = 32 };
typedef struct {
  cl_long lo, hi;
} pair;
typedef struct {
  cl_char c[3];
} tiny;
typedef struct {
  cl_char tag;
  cl_float3 at;
  cl_short bins[5];
} padded;

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel(SOURCE(
    typedef struct { long lo, hi; } pair;
    typedef struct { char c[3]; } tiny;
    typedef struct { char tag; float3 at; short bins[5]; } padded;
    kernel void k(global int *out, char first, pair p, tiny t, padded d, float3 v, int last) {
      int i = get_global_id(0);
      d.bins[i % 5] += i;
      p.hi += i;
      barrier(CLK_LOCAL_MEM_FENCE);
      int bins = 0;
      for (int j = 0; j < 5; j++) bins += (j + 1) * d.bins[j];
      out[i] = first + 3 * (p.lo >> 32) + 5 * p.hi + 7 * t.c[i % 3] + 11 * d.tag + 13 * (int)d.at.z +
               17 * bins + 19 * (int)v.z + 23 * last + 29 * sizeof d;
    }), "");
  cl_uint count;
  CL(clGetKernelInfo(k, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL));
  SAME(count, 7, "number of arguments");
  pair p = {9LL << 32, 40};
  tiny t = {{1, 20, 100}};
  padded d = {6, {{1, 2, 33}}, {10, 20, 30, 40, 50}};
  cl_float3 v = {{4, 5, 66}};
  ARG(k, 1, (cl_char)-2), ARG(k, 2, p), ARG(k, 3, t), ARG(k, 4, d), ARG(k, 5, v), ARG(k, 6, 1000);
  int got[N];
  run_ints(k, got, N, 16);
  for (int i = 0; i < N; i++) {
    int bins = (i % 5 + 1) * i;
    for (int j = 0; j < 5; j++) bins += (j + 1) * d.bins[j];
    SAME(got[i],
         -2 + 3 * (p.lo >> 32) + 5 * (p.hi + i) + 7 * t.c[i % 3] + 11 * d.tag + 13 * (int)d.at.s[2] + 17 * bins +
             19 * (int)v.s[2] + 23 * 1000 + 29 * (int)sizeof d,
         "item %d", i);
  }
}
