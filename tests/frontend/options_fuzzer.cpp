// Any text is either refused as options, or gives macros and warnings that Clang cannot take for another option.
#include <cstdlib>

#include "lib/compiler/common/guard.h"
#include "lib/compiler/frontend/options.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace weft::compiler;
  try {
    const Options options = parse_options({data, size}, size % 2 == 0 ? Stage::kCompile : Stage::kLink);
    for (const std::string& macro : options.macros) {
      if (macro.size() <= 2 || !(macro.starts_with("-D") || macro.starts_with("-U"))) std::abort();
    }
    for (const std::string& warning : options.warnings) {
      if (warning != "-w" && !warning.starts_with("-W")) std::abort();
    }
  } catch (const Refusal& refusal) {
    if (refusal.status() != Status::kInvalidOptions) std::abort();
  }
  return 0;
}
