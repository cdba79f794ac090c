/* Source saved by a Windows editor builds: a byte order mark, CRLF line ends, a continued line,
 * a Latin-1 comment and no final newline. Plain user expectation; the spec is silent. */
#include "case.h"

static void run_case(void) {
  set_up();
  const char* source =
      "\xEF\xBB\xBF"
      "#define TWICE(x) \\\r\n"
      "  (2 * (x))\r\n"
      "// Gr\xF6\xDF"
      "e in \xB5m\r\n"
      "kernel void k(global int *o) { o[get_global_id(0)] = TWICE(get_global_id(0)) + 100 * __LINE__; }\r\n"
      "// last line";
  int got[4];
  run_ints(build_kernel(source, ""), got, 4, 0);
  for (int i = 0; i < 4; i++) SAME(got[i], 2 * i + 100 * 4, "item %d", i);
}
