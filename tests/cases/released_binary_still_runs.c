/* A program binary of each format version runs on this release. The samples are never made again. Their source:
 *
 *   global int launches = 40;
 *   kernel __attribute__((reqd_work_group_size(4, 1, 1))) void k(global int* out, constant float* in, int scale) {
 *     local int tile[4];
 *     tile[get_local_id(0)] = scale * convert_int_rte(sqrt(in[get_global_id(0)]));
 *     barrier(CLK_LOCAL_MEM_FENCE);
 *     out[get_global_id(0)] = tile[3 - get_local_id(0)] + launches;
 *   }
 */
#include "process.h"

static void run_sample(const char* path) {
  static unsigned char bytes[1 << 16];
  FILE* f = fopen(path, "rb");
  size_t size = f ? fread(bytes, 1, sizeof bytes, f) : 0;
  const unsigned char* start = bytes;
  cl_program p = finish_build(NEW(clCreateProgramWithBinary(context, 1, &device, &size, &start, NULL, &err)), "");
  cl_kernel k = NEW(clCreateKernel(p, "k", &err));
  float squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};
  int got[8];
  ARG(k, 1, buffer_from(squares, sizeof squares)), ARG(k, 2, 100);
  run_ints(k, got, 8, 4);
  for (int i = 0; i < 8; i++) SAME(got[i], 100 * (i ^ 3) + 40, "%s, item %d", path, i);
}

static void run_case(void) {
  set_up();
  CHECK(for_each_path("tests/samples/program-v*.bin", run_sample) > 0, "expected to run in the root of the checkout");
}
