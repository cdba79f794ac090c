// The format of program binaries, which docs/binaries.md describes. Every later release must read every version.
#pragma once

#include <string>
#include <string_view>

#include "lib/compiler/compiler.h"

namespace weft::cpu {

struct BinaryContents {
  compiler::ModuleKind kind = compiler::ModuleKind::kObject;
  std::string_view bitcode;
};

std::string write_binary(const BinaryContents& contents);

/// The result points into `binary`.
compiler::Result<BinaryContents> read_binary(std::string_view binary);

}  // namespace weft::cpu
