// The layout of the packed built-in library: a count, that many entries sorted by name, then the modules and the names.
#pragma once

#include <cstdint>

#include "lib/compiler/builtins/library.h"

namespace weft::compiler {

/// Bytes of the archive, counted from the end of the entries.
struct ArchiveSpan {
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// A function or variable that the library defines.
struct ArchiveEntry {
  ArchiveSpan name;
  ArchiveSpan bitcode;  ///< Of the module that defines it, among a few others.
  BuiltinTraits traits;
  std::uint8_t padding = 0;
};

using ArchiveCount = std::uint32_t;

}  // namespace weft::compiler
