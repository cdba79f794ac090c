// Tells the rest of the runtime what an executable holds.
#pragma once

#include "lib/compiler/compiler.h"

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Fills in `kernels` and `variable_bytes`. Throws a `Refusal` if the executable cannot run.
void describe(const llvm::Module& executable, Module& description);

}  // namespace weft::compiler
