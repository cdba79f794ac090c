/* Shared by all cases. A case defines run_case(); main() runs it in a child process with an
 * empty cache directory, so a crash or a hang is reported like any other failure (exit 1).
 * Exit 77 means the machine lacks something the case needs. */
#ifndef CASE_H
#define CASE_H
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>
#include <ftw.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define SOURCE(...) #__VA_ARGS__
#define COUNT(a) ((int)(sizeof(a) / sizeof((a)[0])))
#define QUIT(code, ...) (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), _exit(code))
#define SKIP(...) QUIT(77, "SKIP: " __VA_ARGS__)
#define CHECK(ok, ...)                        \
  do {                                        \
    if (!(ok)) QUIT(1, "FAIL: " __VA_ARGS__); \
  } while (0)
#define CL(call)                                                                                \
  do {                                                                                          \
    cl_int rc_ = (call);                                                                        \
    CHECK(rc_ == CL_SUCCESS, "line %d: %s: expected CL_SUCCESS, got %d", __LINE__, #call, rc_); \
  } while (0)
/* For calls that return an object: pass &err as the last argument. */
#define NEW(call)                                                                               \
  ({                                                                                            \
    cl_int err = -9999;                                                                         \
    __auto_type obj_ = (call);                                                                  \
    CHECK(err == CL_SUCCESS, "line %d: %s: expected CL_SUCCESS, got %d", __LINE__, #call, err); \
    obj_;                                                                                       \
  })
#define ARG(k, i, v)                              \
  ({                                              \
    __auto_type arg_ = (v);                       \
    CL(clSetKernelArg(k, i, sizeof arg_, &arg_)); \
  })
#define SAME(got, want, ...)                        \
  do {                                              \
    long long g_ = (got), w_ = (want);              \
    if (g_ != w_) {                                 \
      fprintf(stderr, "FAIL: " __VA_ARGS__);        \
      QUIT(1, ": expected %lld, got %lld", w_, g_); \
    }                                               \
  } while (0)

enum { UNWRITTEN = -77777 };
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static char scratch[1024]; /* private directory, removed when the case ends */
static void run_case(void);

static inline double now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec + t.tv_nsec * 1e-9;
}

static inline void set_up(void) {
  cl_platform_id platform;
  CL(clGetPlatformIDs(1, &platform, NULL));
  CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = NEW(clCreateContext(NULL, 1, &device, NULL, NULL, &err));
  queue = NEW(clCreateCommandQueueWithProperties(context, device, NULL, &err));
}

static inline cl_program finish_build(cl_program p, const char* options) {
  cl_int rc = clBuildProgram(p, 0, NULL, options, NULL, NULL);
  if (rc != CL_SUCCESS) {
    size_t size = 0;
    clGetProgramBuildInfo(p, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char* log = calloc(size + 1, 1);
    clGetProgramBuildInfo(p, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    QUIT(1, "FAIL: build with options [%s]: expected CL_SUCCESS, got %d\n%s", options, rc, log);
  }
  return p;
}

static inline cl_program build(const char* source, const char* options) {
  return finish_build(NEW(clCreateProgramWithSource(context, 1, &source, NULL, &err)), options);
}

/* Builds the source and returns its kernel "k", which alone keeps the program alive. */
static inline cl_kernel build_kernel(const char* source, const char* options) {
  cl_program p = build(source, options);
  cl_kernel k = NEW(clCreateKernel(p, "k", &err));
  CL(clReleaseProgram(p));
  return k;
}

static inline cl_mem buffer_from(void* data, size_t size) {
  return NEW(clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, size, data, &err));
}

/* A buffer of n ints, each UNWRITTEN. */
static inline cl_mem int_buffer(size_t n) {
  int* data = malloc(n * sizeof *data);
  for (size_t i = 0; i < n; i++) data[i] = UNWRITTEN;
  cl_mem m = buffer_from(data, n * sizeof *data);
  free(data);
  return m;
}

/* One dimension; a local size of 0 leaves the choice to the runtime. */
static inline void launch(cl_kernel k, size_t global, size_t local) {
  CL(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, local ? &local : NULL, 0, NULL, NULL));
}

static inline void read_back(cl_mem m, void* data, size_t size) {
  CL(clEnqueueReadBuffer(queue, m, CL_TRUE, 0, size, data, 0, NULL, NULL));
}

/* Runs a kernel whose argument 0 is one int per work-item and copies that to got. */
static inline void run_ints(cl_kernel k, int* got, size_t global, size_t local) {
  cl_mem out = int_buffer(global);
  ARG(k, 0, out);
  for (size_t i = 0; i < global; i++) got[i] = UNWRITTEN;
  launch(k, global, local);
  read_back(out, got, global * sizeof *got);
  CL(clReleaseMemObject(out));
}

/* Builds, runs, checks and releases a small program that differs for each seed. */
static inline void build_and_verify(int seed) {
  char source[160];
  int got[64];
  snprintf(source, sizeof source, "kernel void k(global int *o) { int i = get_global_id(0); o[i] = 3 * i + %d; }",
           seed);
  cl_kernel k = build_kernel(source, "");
  run_ints(k, got, 64, 0);
  for (int i = 0; i < 64; i++) SAME(got[i], 3 * i + seed, "program %d, item %d", seed, i);
  CL(clReleaseKernel(k));
}

/* A path below the scratch directory. */
static inline char* scratch_path(const char* name) {
  char* path;
  CHECK(asprintf(&path, "%s/%s", scratch, name) > 0, "out of memory");
  return path;
}

static inline void write_file(const char* path, const void* data, size_t size) {
  FILE* f = fopen(path, "wb");
  CHECK(f && fwrite(data, 1, size, f) == size && fclose(f) == 0, "cannot write %s", path);
}

/* Memory whose last byte is followed directly by an inaccessible page. */
static inline void* before_guard_page(size_t size) {
  size_t page = sysconf(_SC_PAGESIZE), whole = (size + page - 1) / page * page;
  char* p = mmap(NULL, whole + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(p != MAP_FAILED && mprotect(p + whole, page, PROT_NONE) == 0, "cannot map memory");
  return p + whole - size;
}

static inline pid_t spawn(void (*body)(void)) {
  fflush(NULL);
  pid_t pid = fork();
  CHECK(pid >= 0, "cannot fork");
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    body();
    exit(0);
  }
  return pid;
}

/* The child's exit code, or 1 after saying that it crashed or hung. */
static inline int await(pid_t pid, double seconds) {
  int status = 0;
  for (double end = now() + seconds; waitpid(pid, &status, WNOHANG) != pid; usleep(2000))
    if (now() > end) {
      kill(pid, SIGKILL);
      waitpid(pid, NULL, 0);
      fprintf(stderr, "FAIL: expected an exit within %g s, got a hang\n", seconds);
      return 1;
    }
  if (WIFEXITED(status)) return WEXITSTATUS(status);
  fprintf(stderr, "FAIL: expected a normal exit, got signal: %s\n", strsignal(WTERMSIG(status)));
  return 1;
}

static int remove_entry(const char* path, const struct stat* s, int type, struct FTW* walk) {
  (void)s, (void)type, (void)walk;
  return remove(path);
}

int main(void) {
  const char* tmp = getenv("TMPDIR");
  snprintf(scratch, sizeof scratch, "%s/case_XXXXXX", tmp ? tmp : P_tmpdir);
  CHECK(mkdtemp(scratch), "cannot create %s", scratch);
  setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
  int code = await(spawn(run_case), 30);
  nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  if (code != 0 && code != 1 && code != 77) QUIT(1, "FAIL: expected exit code 0, got %d", code);
  return code;
}
#endif
