// Which CPU code is generated for, found without the compiler library.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "lib/compiler/variant.h"

namespace weft::loader {

struct Cpu {
  compiler::Target target;
  std::uint32_t vector_bytes = 16;
};

/// This machine's CPU. Its features are all spelled out, so a model that LLVM does not know loses only its tuning.
Cpu host_cpu();

/// The CPU that LLVM calls `name`, less the features that this machine lacks. Nothing if there is no such CPU.
std::optional<Cpu> named_cpu(std::string_view name);

}  // namespace weft::loader
