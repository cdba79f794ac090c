/* A program binary saved before any launch runs in another process with an empty cache, at
 * several group sizes, with group copies inside a loop and a conditional. By the spec. */
#include "case.h"
enum { N = 48 };

static void save(void) {
  set_up();
  cl_program p = build(SOURCE(
    kernel void k(global int *out, global const int *in, int rows) {
      local int tile[48];
      int size = get_local_size(0), sum = 0;
      for (int r = 0; r < rows; r++)
        if (r != 1) {
          event_t e = async_work_group_copy(tile, in + 48 * r + get_group_id(0) * size, size, 0);
          wait_group_events(1, &e);
          sum += SCALE * tile[size - 1 - get_local_id(0)];
          barrier(CLK_LOCAL_MEM_FENCE);
        }
      out[get_global_id(0)] = sum;
    }), "-D SCALE=3");
  size_t size;
  CL(clGetProgramInfo(p, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  unsigned char* bytes = malloc(size);
  CL(clGetProgramInfo(p, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL));
  write_file(scratch_path("binary"), bytes, size);
}

static void run_case(void) {
  SAME(await(spawn(save), 10), 0, "exit code of the saving process");
  setenv("XDG_CACHE_HOME", scratch_path("other_cache"), 1);
  set_up();
  static unsigned char bytes[1 << 24];
  FILE* f = fopen(scratch_path("binary"), "rb");
  size_t size = f ? fread(bytes, 1, sizeof bytes, f) : 0;
  const unsigned char* start = bytes;
  cl_program p = finish_build(NEW(clCreateProgramWithBinary(context, 1, &device, &size, &start, NULL, &err)), "");
  cl_kernel k = NEW(clCreateKernel(p, "k", &err));
  int in[3 * N], got[N];
  for (int i = 0; i < 3 * N; i++) in[i] = i * i;
  ARG(k, 1, buffer_from(in, sizeof in)), ARG(k, 2, 3);
  for (int group = 3; group <= N; group *= 4) {
    run_ints(k, got, N, group);
    for (int i = 0; i < N; i++) {
      int from = i - i % group + group - 1 - i % group;
      SAME(got[i], 3 * (in[from] + in[2 * N + from]), "group size %d, item %d", group, i);
    }
  }
}
