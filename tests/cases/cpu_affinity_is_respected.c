/* A process confined to one CPU sees one compute unit, and no runtime thread leaves that CPU.
 * Plain user expectation on shared machines; the spec is silent. */
#include "case.h"
#include <dirent.h>
#include <sched.h>

static void run_case(void) {
  cpu_set_t allowed, one, actual;
  CHECK(sched_getaffinity(0, sizeof allowed, &allowed) == 0, "cannot read the affinity");
  if (CPU_COUNT(&allowed) < 2) SKIP("needs two CPUs");
  int cpu = CPU_SETSIZE - 1;
  while (!CPU_ISSET(cpu, &allowed)) cpu--;
  CPU_ZERO(&one);
  CPU_SET(cpu, &one);
  CHECK(sched_setaffinity(0, sizeof one, &one) == 0, "cannot set the affinity");
  set_up();
  build_and_verify(1);
  DIR* threads = opendir("/proc/self/task");
  CHECK(threads, "cannot list threads");
  int escaped = 0;
  for (struct dirent* t; (t = readdir(threads));)
    if (atoi(t->d_name) && sched_getaffinity(atoi(t->d_name), sizeof actual, &actual) == 0)
      escaped += !CPU_EQUAL(&actual, &one);
  SAME(escaped, 0, "threads allowed on other CPUs");
  cl_uint units;
  CL(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  SAME(units, 1, "compute units");
}
