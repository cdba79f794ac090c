// Records in a module the options that outlast the front end.
#pragma once

#include "lib/compiler/frontend/options.h"

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Only ever adds permissions, so a module may get compile options and then link options.
void apply_options(llvm::Module& module, const Options& options);

}  // namespace weft::compiler
