/* An exit handler that was registered before the runtime was loaded, and so runs after any of the runtime's own, can
 * still build and launch. */
#include "case.h"

static void at_exit(void) {
  build_and_verify(2);
  CL(clReleaseCommandQueue(queue));
  CL(clReleaseContext(context));
  _exit(0);
}

static void run_case(void) {
  atexit(at_exit);
  set_up();
  build_and_verify(1);
  exit(1);
}
