/* An include directory in double quotes may hold spaces and option-like text (by the spec).
 * Users also expect -I"dir" without a space, a quoted -D value, and tabs or newlines between options. */
#include "case.h"

static void run_case(void) {
  set_up();
  char* dir = scratch_path("my -g headers");
  CHECK(mkdir(dir, 0700) == 0, "cannot create %s", dir);
  const char* header = "#define FROM_HEADER 40\n";
  write_file(scratch_path("my -g headers/value.h"), header, strlen(header));
  const char* forms[] = {"-I \"%s\" -D EXTRA=3", "-I\"%s\" -DEXTRA=3", "  -I \"%s\"\t-D EXTRA=3\n-w  ",
                         "-I \"%s\" -D EXTRA=\"(1 + 2)\""};
  for (int f = 0; f < COUNT(forms); f++) {
    char options[1200];
    int got;
    snprintf(options, sizeof options, forms[f], dir);
    run_ints(build_kernel("#include \"value.h\"\nkernel void k(global int *o) { *o = FROM_HEADER + EXTRA; }", options),
             &got, 1, 1);
    SAME(got, 40 + 3, "options [%s]", options);
  }
}
