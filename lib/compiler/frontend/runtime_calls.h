// Lowers the operations that Clang emits as unmangled calls: printf, pipes, device-side enqueue, `to_global`.
#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Runs on materialized portable IR, before the built-ins are linked. It leaves calls of built-ins, of the primitives
/// and of `weft_rt_*` host functions.
void lower_runtime_calls(llvm::Module& module);

}  // namespace weft::compiler
