// Lowers the operations that Clang emits as unmangled calls: printf, pipes, device-side enqueue, `to_global`.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace llvm {
class Module;
}

namespace weft::compiler {

enum class RuntimeCall : std::uint8_t {
  kPrintf,
  kBlock,  ///< Enqueues a block, or asks about one.
};

/// Empty unless `lower_runtime_calls` removes the calls of a declared function of that name.
std::optional<RuntimeCall> find_runtime_call(std::string_view name);

/// Runs on materialized portable IR, before the built-ins are linked. It leaves calls of built-ins, of the primitives
/// and of `weft_rt_*` host functions.
void lower_runtime_calls(llvm::Module& module);

}  // namespace weft::compiler
