// Runs Clang on one source.
#pragma once

#include "lib/compiler/common/guard.h"
#include "lib/compiler/compiler.h"
#include "lib/compiler/frontend/options.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace weft::compiler {

/// Adds Clang's diagnostics to `log`, and returns null if one of them is an error. To be called in a guarded job.
Fragile<llvm::Module> compile_source(llvm::LLVMContext& context, const Source& source, const Options& options,
                                     std::string& log, std::vector<Dependency>& dependencies);

}  // namespace weft::compiler
