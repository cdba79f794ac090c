/* Opening the device costs under 10 MB and no thread, and after a launch all workers come to rest. */
#include "process.h"
static long switches;
static int running;

static void look_at_thread(const char* status) {
  char main_thread[64], state[512] = "";
  snprintf(main_thread, sizeof main_thread, "/proc/self/task/%d/status", getpid());
  if (strcmp(status, main_thread) == 0) return;
  FILE* f = fopen(status, "r");
  CHECK(f && fread(state, 1, sizeof state - 1, f) > 0 && fclose(f) == 0, "cannot read %s", status);
  running += strstr(state, "(sleeping)") == NULL;
  switches += status_number(status, "voluntary_ctxt_switches:");
}

static void look_at_workers(void) {
  switches = running = 0;
  for_each_path("/proc/self/task/*/status", look_at_thread);
}

static void run_case(void) {
  long before = status_number("/proc/self/status", "VmRSS:");
  set_up();
  long growth = status_number("/proc/self/status", "VmRSS:") - before;
  CHECK(growth < 10000, "expected growth under 10 MB, got %ld kB", growth);
  SAME(status_number("/proc/self/status", "Threads:"), 1, "threads after opening the device");

  build_and_verify(1);
  do {
    usleep(10000);
    look_at_workers();
  } while (running);
  long earlier = switches;
  usleep(100000);
  look_at_workers();
  SAME(running + switches - earlier, 0, "times that idle workers woke");
}
