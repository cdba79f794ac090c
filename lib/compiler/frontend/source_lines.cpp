// A file that a `#line` directive names has the whole text of the file that the directive is in.
#include "lib/compiler/frontend/source_lines.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>

namespace weft::compiler {

SourceLines source_lines(const llvm::DIFile& file) {
  std::map<llvm::StringRef, SourceLines> by_name;
  llvm::StringRef name;
  std::uint32_t number = 1;
  for (const llvm::StringRef line : llvm::split(file.getSource().value_or(""), '\n')) {
    llvm::StringRef rest = line.trim();
    const bool is_directive = rest.consume_front("#");
    rest = rest.ltrim();
    rest.consume_front("line");
    rest = rest.ltrim();
    if (!is_directive || rest.consumeInteger(10, number)) {
      by_name[name][number++] = line.trim();
    } else if (rest.contains('"')) {
      name = rest.split('"').second.rsplit('"').first;
    }
  }
  const auto named = llvm::find_if(
      by_name, [&](const auto& entry) { return !entry.first.empty() && entry.first.ends_with(file.getFilename()); });
  return named != by_name.end() ? named->second : by_name[""];
}

}  // namespace weft::compiler
