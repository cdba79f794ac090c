/* The host has already loaded the system's LLVM, and with it the system's C++ library, with global
 * symbols. Kernels still build and run. Plain user expectation; the spec is silent. */
#include "case.h"
#include <dlfcn.h>
static char name[32];

static void with_llvm(void) {
  void* llvm = dlopen(name, RTLD_NOW | RTLD_GLOBAL);
  if (!llvm) _exit(77);
  fprintf(stderr, "with %s\n", name);
  void* (*create)(void) = dlsym(llvm, "LLVMContextCreate");
  void (*dispose)(void*) = dlsym(llvm, "LLVMContextDispose");
  void* own = create();
  set_up();
  build_and_verify(1);
  dispose(own);
}

static void run_case(void) {
  int tried = 0, failed = 0;
  for (int version = 11; version < 30; version++) {
    snprintf(name, sizeof name, version < 18 ? "libLLVM-%d.so.1" : "libLLVM.so.%d.1", version);
    int code = await(spawn(with_llvm), 8);
    if (code != 77) tried++, failed += code != 0;
  }
  if (!tried) SKIP("no shared LLVM library is installed");
  SAME(failed, 0, "failures among %d LLVM versions", tried);
}
