// Reads SPIR-V for the OpenCL environment. A module that is invalid or unsupported gets a `Refusal`.
#pragma once

#include "lib/compiler/common/guard.h"
#include "lib/compiler/compiler.h"

namespace llvm {
class LLVMContext;
class Module;
}  // namespace llvm

namespace weft::spirv {

/// Gives portable IR that calls the built-ins by the names that Clang uses. The caller is to verify it.
compiler::Fragile<llvm::Module> read(llvm::LLVMContext& context, std::string_view bytes,
                                     std::span<const compiler::SpecializationConstant> constants);

/// With their default values.
std::vector<compiler::SpecializationConstant> specialization_constants(std::string_view bytes);

}  // namespace weft::spirv
