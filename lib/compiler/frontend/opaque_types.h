// Gives OpenCL's opaque types (images, samplers, pipes, events, queues) their form in the portable IR.
#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Turns each call of `__translate_sampler_initializer` into its bits cast to a pointer.
void lower_sampler_initializers(llvm::Module& module);

/// For the output of a stock Clang. Maps every target extension type to `ptr addrspace(1)`, lowers sampler
/// initializers, and turns each call of a declared function whose name contains `__weft_cast` into the bit-preserving
/// conversion of its one argument to its result type.
void lower_opaque_types(llvm::Module& module);

}  // namespace weft::compiler
