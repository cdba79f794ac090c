// The last step of a build: from linked objects to the form that `Compiler::generate` relies on.
#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Removes what no kernel reaches, and renames the rest so that no name of the user's can meet one of the built-in
/// library's or the host's. Only kernels keep their names, and only they and program-scope variables stay external.
void make_executable(llvm::Module& module);

}  // namespace weft::compiler
