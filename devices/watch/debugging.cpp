// A program's source is a string, but gdb lists only files. So each source is saved, and a #line directive names it.
#include "devices/watch/debugging.h"

#include <fmt/core.h>

#include <atomic>
#include <cstdlib>

#include "devices/watch/watched.h"
#include "lib/report/append_file.h"

namespace weft::watch {
namespace {

void save_source(compiler::Source& source) {
  static std::string folder = "/tmp/weft-sources-XXXXXX";
  static const bool kHasFolder = mkdtemp(folder.data()) != nullptr;
  static std::atomic<unsigned> count{0};
  if (source.is_spirv || !kHasFolder) return;
  if (source.text.starts_with("\xEF\xBB\xBF")) source.text.erase(0, 3);
  const std::string path = fmt::format("{}/program{}.cl", folder, ++count);
  append_to_file(path, source.text);
  source.text.insert(0, fmt::format("#line 1 \"{}\"\n", path));
}

}  // namespace

std::unique_ptr<driver::Device> for_debugging(std::unique_ptr<driver::Device> device) {
  const auto wrap = [](auto inner, auto /*source*/) { return std::make_shared<Program>(std::move(inner)); };
  return watch_device(std::move(device), wrap, save_source);
}

}  // namespace weft::watch
