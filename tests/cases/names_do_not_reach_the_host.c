/* A program's functions and variables may be named as the host's are, and it cannot call the host's by name. */
#include "case.h"

static void run_case(void) {
  set_up();
  cl_kernel k = build_kernel(SOURCE(
    global int floorf = 100, memset = 20;
    __attribute__((noinline)) int memcpy(int x) { return x + 3; }
    __attribute__((noinline)) int abort(int x) { return 2 * x; }
    typedef struct { int words[1000]; } Block;
    kernel void k(global int *out, global Block *blocks) {
      blocks[1] = blocks[0];
      blocks[0] = (Block){0};
      *out = memcpy(abort(floorf++)) + memset++ + (blocks[1].words[999] + 77777) + blocks[0].words[999];
    }), "-cl-std=CL2.0");
  int got;
  ARG(k, 1, int_buffer(2000));
  run_ints(k, &got, 1, 1);
  SAME(got, 223, "result");

  const char* source = "int getpid(void); kernel void k(global int *out) { *out = getpid(); }";
  cl_program p = NEW(clCreateProgramWithSource(context, 1, &source, NULL, &err));
  SAME(clBuildProgram(p, 0, NULL, "", NULL, NULL), CL_BUILD_PROGRAM_FAILURE, "status of a build that calls getpid");
}
