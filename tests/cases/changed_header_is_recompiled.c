/* A nested header changes on disk, keeping its size and modification time. The next build of the
 * same source sees the new text, in the same process and in a later one. By the spec: a cache
 * must not change what a build means. */
#include "case.h"
#include <fcntl.h>
static int first_value;

static void build_twice(void) {
  set_up();
  for (int value = first_value; value < first_value + 2; value++) {
    char text[32], options[1100];
    int got;
    write_file(scratch_path("inner.h"), text, sprintf(text, "#define VALUE %d\n", value));
    utimensat(AT_FDCWD, scratch_path("inner.h"), (struct timespec[]){{1000000, 0}, {1000000, 0}}, 0);
    snprintf(options, sizeof options, "-I %s", scratch);
    run_ints(build_kernel("#include \"outer.h\"\nkernel void k(global int *o) { *o = VALUE; }", options), &got, 1, 1);
    SAME(got, value, "value from the header");
  }
}

static void run_case(void) {
  const char* outer = "#include \"inner.h\"\n";
  write_file(scratch_path("outer.h"), outer, strlen(outer));
  for (first_value = 10; first_value <= 20; first_value += 10)
    SAME(await(spawn(build_twice), 10), 0, "exit code of the building process");
}
