/* Set-up, a build and a launch leave the host's signal handlers in place; language runtimes
 * with a garbage collector depend on theirs. Plain user expectation; the spec is silent. */
#include "case.h"

static void handler(int number) { QUIT(1, "FAIL: expected no signal, got %d", number); }

static void run_case(void) {
  const int numbers[] = {SIGSEGV, SIGBUS,  SIGFPE, SIGILL,  SIGABRT, SIGTRAP,
                         SIGINT,  SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGPIPE};
  for (int i = 0; i < COUNT(numbers); i++) signal(numbers[i], handler);
  set_up();
  build_and_verify(1);
  int replaced = 0;
  for (int i = 0; i < COUNT(numbers); i++) {
    struct sigaction current;
    sigaction(numbers[i], NULL, &current);
    if (current.sa_handler != handler) replaced++, fprintf(stderr, "replaced: %s\n", strsignal(numbers[i]));
  }
  SAME(replaced, 0, "replaced handlers");
}
