// Puts a guard around each access of a flattened kernel, and adds the calls that tell the host what the kernel does.
#pragma once

#include "lib/compiler/instrumented.h"

namespace llvm {
class Function;
}

namespace weft::compiler {

/// `function` has the arguments of `kernel`, then those that `ArgumentBounds` describes.
CheckedKernel add_guards(llvm::Function& function, const KernelInfo& kernel, Instrumentation wanted);

}  // namespace weft::compiler
