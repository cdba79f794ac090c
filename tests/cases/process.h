/* What cases look at in their own process and in its cache. */
#ifndef PROCESS_H
#define PROCESS_H
#include "case.h"
#include <glob.h>

/* The lines of /proc/self/maps that contain the text. */
static inline int mappings_with(const char* text) {
  FILE* maps = fopen("/proc/self/maps", "r");
  CHECK(maps, "cannot read the mappings");
  int count = 0;
  for (char line[2048]; fgets(line, sizeof line, maps);) count += strstr(line, text) != NULL;
  fclose(maps);
  return count;
}

static inline int compiler_is_loaded(void) { return mappings_with("libweft-compiler") > 0; }

/* A number in a file such as /proc/self/status, or -1. The key includes its colon. */
static inline long status_number(const char* path, const char* key) {
  FILE* status = fopen(path, "r");
  long number = -1;
  for (char line[256]; status && fgets(line, sizeof line, status);)
    if (strncmp(line, key, strlen(key)) == 0) number = atol(line + strlen(key));
  if (status) fclose(status);
  return number;
}

/* Calls visit, unless it is null, with each path that matches the pattern, and counts them. */
static inline int for_each_path(const char* pattern, void (*visit)(const char* path)) {
  glob_t found = {0};
  glob(pattern, 0, NULL, &found);
  int count = found.gl_pathc;
  for (int i = 0; visit && i < count; i++) visit(found.gl_pathv[i]);
  globfree(&found);
  return count;
}

/* The cache's entries, without those that are still being written. */
static inline int for_each_entry(void (*visit)(const char* path)) {
  char pattern[1200];
  snprintf(pattern, sizeof pattern, "%s/cache/weft/?/????????????????????????????????", scratch);
  return for_each_path(pattern, visit);
}

static inline void succeeds_in_child(void (*body)(void), const char* what) {
  SAME(await(spawn(body), 20), 0, "exit code of %s", what);
}
#endif
