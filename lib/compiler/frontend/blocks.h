// Gives the blocks of OpenCL C 2.0 their form in an executable.
#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Each block that is enqueued, or asked about, is a kernel with internal linkage until then. It becomes one of the
/// executable's last kernels, named `kBlockPrefix` and a number, and its index among the kernels replaces its address.
/// The addresses of other functions become null: a block's literal has one, but Clang calls blocks directly.
void lower_blocks(llvm::Module& module);

}  // namespace weft::compiler
