// Lowers the operations that Clang emits as unmangled calls.
#include "lib/compiler/frontend/runtime_calls.h"

namespace weft::compiler {

std::optional<RuntimeCall> find_runtime_call(std::string_view /*name*/) { return std::nullopt; }

void lower_runtime_calls(llvm::Module& /*module*/) {}

}  // namespace weft::compiler
