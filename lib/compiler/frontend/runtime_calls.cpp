// Lowers the operations that Clang emits as unmangled calls.
#include "lib/compiler/frontend/runtime_calls.h"

namespace weft::compiler {

void lower_runtime_calls(llvm::Module& /*module*/) {}

}  // namespace weft::compiler
