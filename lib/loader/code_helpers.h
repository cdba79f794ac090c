// The functions that LLVM's code generator calls where the CPU has no instruction.
#pragma once

#include <string_view>

namespace weft::loader {

/// Null if `name` is none of them.
const void* code_helper(std::string_view name);

}  // namespace weft::loader
