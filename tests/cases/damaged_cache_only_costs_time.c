/* Entries that were cut short or altered, and a disk that takes no more, change no result. */
#include "process.h"
#include <sys/resource.h>

static void use(void) {
  set_up();
  build_and_verify(1);
}

static void use_with_no_room(void) {
  CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}) == 0, "cannot limit the size of files");
  use();
}

static off_t size_of(const char* path) {
  struct stat s;
  CHECK(stat(path, &s) == 0, "cannot find %s", path);
  SAME(s.st_mode & 077, 0, "what others may do with %s", path);
  return s.st_size;
}

static void cut_short(const char* path) { CHECK(truncate(path, size_of(path) / 2) == 0, "cannot truncate %s", path); }

static void overwrite_middle(const char* path) {
  FILE* f = fopen(path, "r+b");
  CHECK(f && fseek(f, size_of(path) / 2, SEEK_SET) == 0 && fputs("damage", f) >= 0 && fclose(f) == 0, "cannot alter");
}

static void run_case(void) {
  succeeds_in_child(use_with_no_room, "the process that cannot write");
  succeeds_in_child(use, "the first process");
  CHECK(for_each_entry(cut_short) > 0, "expected entries in the cache, got none");
  succeeds_in_child(use, "the process after truncation");
  for_each_entry(overwrite_middle);
  succeeds_in_child(use, "the process after alteration");
}
