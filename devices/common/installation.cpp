// Finds the compiler library, and tells builds apart without opening it.
#include "devices/common/installation.h"

#include <dlfcn.h>
#include <sys/stat.h>

#include <climits>
#include <cstdlib>
#include <string>

#include "lib/support/error.h"
#include "lib/support/log.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

std::string stamp_of(const std::string& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return cache::encode(status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

struct Installation {
  Installation() {
    Dl_info self{};
    dladdr(reinterpret_cast<const void*>(&build_identity), &self);
    std::string resolved(PATH_MAX, '\0');
    const std::string runtime = realpath(self.dli_fname, resolved.data()) ? resolved.data() : self.dli_fname;
    compiler_path = runtime.substr(0, runtime.rfind('/') + 1) + "libweft-compiler.so";
    identity = stamp_of(runtime) + stamp_of(compiler_path);
  }

  std::string compiler_path;
  std::string identity;
  cache::Store cache{settings().cache ? settings().cache_dir : ""};
};

const Installation& installation() {
  static const Installation kInstallation;
  return kInstallation;
}

const compiler::Compiler* open_compiler() {
  const std::string& path = installation().compiler_path;
  log(LogLevel::kInfo, "loading {}", path);
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library ? dlsym(library, "weft_compiler") : nullptr;
  if (!entry) fail(CL_OUT_OF_RESOURCES, "the compiler cannot be loaded: {}", static_cast<const char*>(dlerror()));
  return reinterpret_cast<decltype(&weft_compiler)>(entry)();
}

}  // namespace

const compiler::Compiler& the_compiler() {
  static const compiler::Compiler* const kCompiler = open_compiler();
  return *kCompiler;
}

const cache::Store& the_cache() { return installation().cache; }

std::string_view build_identity() { return installation().identity; }

}  // namespace weft::cpu
