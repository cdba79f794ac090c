// Finds the text of a source line in the debug information.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace llvm {
class DIFile;
}

namespace weft::compiler {

using SourceLines = std::map<std::uint32_t, std::string>;

/// Trimmed, and numbered as `#line` directives have it. Empty if the text is not embedded.
SourceLines source_lines(const llvm::DIFile& file);

}  // namespace weft::compiler
