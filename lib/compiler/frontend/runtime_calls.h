// Lowers the calls that the built-in library cannot define: those of printf, which is variadic.
#pragma once

namespace llvm {
class Module;
}

namespace weft::compiler {

/// Runs on materialized portable IR, before the built-ins are linked.
void lower_runtime_calls(llvm::Module& module);

}  // namespace weft::compiler
