/* A later process runs a cached program, from source or from its binary, without loading the compiler. */
#include "process.h"
static const char* source = "kernel void k(global int *o) { o[get_global_id(0)] = 7 * get_global_id(0); }";

static void verify(cl_program p) {
  int got[64];
  run_ints(NEW(clCreateKernel(p, "k", &err)), got, 64, 0);
  for (int i = 0; i < 64; i++) SAME(got[i], 7 * i, "item %d", i);
}

static void cold(void) {
  set_up();
  SAME(compiler_is_loaded(), 0, "compiler loaded before any build");
  verify(build(source, ""));
  SAME(compiler_is_loaded(), 1, "compiler loaded after a miss");
  SAME(mappings_with(" rwx"), 0, "mappings that are writable and executable");
}

static void warm(void) {
  set_up();
  cl_program p = build(source, "");
  verify(p);
  size_t size;
  CL(clGetProgramInfo(p, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
  const unsigned char* bytes = malloc(size);
  CL(clGetProgramInfo(p, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL));
  verify(finish_build(NEW(clCreateProgramWithBinary(context, 1, &device, &size, &bytes, NULL, &err)), ""));
  SAME(compiler_is_loaded(), 0, "compiler loaded with a warm cache");
}

static void run_case(void) {
  setenv("WEFT_CACHE", "off", 1);
  succeeds_in_child(cold, "the process without a cache");
  SAME(for_each_entry(NULL), 0, "entries with the cache off");
  unsetenv("WEFT_CACHE");
  succeeds_in_child(cold, "the first process");
  succeeds_in_child(warm, "the second process");
}
