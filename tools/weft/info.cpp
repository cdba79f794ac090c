// Shows the device, the settings and the cache, and tries each part of the installation.
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>

#include "lib/cache/store.h"
#include "lib/support/file.h"
#include "lib/support/settings.h"
#include "tools/weft/commands.h"
#include "tools/weft/session.h"
#include "tools/weft/system.h"

namespace weft::tool {
namespace {

namespace fs = std::filesystem;

void row(std::string_view label, std::string_view text) { fmt::print("{:<14}{}\n", label, text); }

void try_to_load(const std::string& library) {
  if (!dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL)) give_up("{}", static_cast<const char*>(dlerror()));
}

/// Whether programs find this Weft without `weft run`.
std::string registration() {
  const char* given = std::getenv("OCL_ICD_VENDORS");
  const std::string folder = given && *given ? given : "/etc/OpenCL/vendors";
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    const std::string text = read_file(entry.path()).value_or("");
    const std::string library = text.substr(0, text.find('\n'));
    if (fs::equivalent(library, runtime_path(), error)) return fmt::format("by {}", entry.path().string());
  }
  return fmt::format("not in {}, so programs need `weft run`", folder);
}

template <typename T>
T query(const Session& session, cl_device_info name) {
  T value{};
  session.check(clGetDeviceInfo(session.device(), name, sizeof value, &value, nullptr), "query the device");
  return value;
}

void show_device(const Session& session) {
  row("Version", session.describe(CL_DEVICE_VERSION));
  row("Device", session.describe(CL_DEVICE_NAME));
  row("Threads", std::to_string(query<cl_uint>(session, CL_DEVICE_MAX_COMPUTE_UNITS)));
  row("Vectors", fmt::format("{} floats", query<cl_uint>(session, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT)));
  row("Memory", fmt::format("{} MiB", query<cl_ulong>(session, CL_DEVICE_GLOBAL_MEM_SIZE) >> 20));
}

void try_a_kernel(Session& session) {
  constexpr std::size_t kItems = 64;
  cl_program program = session.build_source("kernel void count(global int* total) { atomic_inc(total); }", "");
  cl_int total = 0;
  session.run_on(program, "count", kItems, std::as_writable_bytes(std::span(&total, 1)));
  if (total != kItems) give_up("a kernel counted {} work-items of {}", total, kItems);
}

std::string cache_state() {
  const Settings& current = settings();
  if (!current.cache) return "off";
  if (current.cache_dir.empty()) return "none: set HOME or WEFT_CACHE_DIR";
  const auto [entries, bytes] = cache::Store(current.cache_dir).usage();
  return fmt::format("{} ({} entries, {:.1f} MiB)", current.cache_dir, entries, static_cast<double>(bytes) / (1 << 20));
}

/// Building the kernel has left entries in a cache that works.
void try_the_cache() {
  const Settings& current = settings();
  if (current.cache && !current.cache_dir.empty() && cache::Store(current.cache_dir).usage().entries == 0) {
    give_up("{} cannot be written, so every kernel is compiled anew", current.cache_dir);
  }
}

}  // namespace

int show_cache(bool clear) {
  if (clear) cache::Store(settings().cache_dir).clear();
  fmt::print("{}\n", cache_state());
  return 0;
}

int info() {
  row("Library", runtime_path());
  row("Registered", registration());
  row("Cache", cache_state());
  for (const SettingDefinition& definition : setting_definitions()) {
    if (const char* value = std::getenv(definition.name)) row("Setting", fmt::format("{}={}", definition.name, value));
  }

  std::vector<std::string> problems = settings().problems;
  try {
    try_to_load(runtime_path());
    Session session;
    show_device(session);
    try_to_load(fs::path(runtime_path()).replace_filename("libweft-compiler.so"));
    try_a_kernel(session);
    try_the_cache();
  } catch (const std::runtime_error& error) {
    problems.emplace_back(error.what());
  }
  for (const std::string& problem : problems) row("Problem", problem);
  if (problems.empty()) row("Self-test", "a kernel was built and gave the right result");
  return problems.empty() ? 0 : 1;
}

}  // namespace weft::tool
