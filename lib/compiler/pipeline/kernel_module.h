// Takes from a program's portable IR what one object file needs.
#pragma once

#include <llvm/IR/Module.h>

#include <memory>
#include <string_view>

namespace weft::compiler {

struct KernelModule {
  std::unique_ptr<llvm::Module> module;
  llvm::Function* body = nullptr;
};

/// The kernel and all that it reaches, with the built-ins linked. Program-scope variables are only declared. Nothing
/// else is read from the bitcode.
KernelModule extract_kernel(llvm::LLVMContext& context, std::string_view bitcode, std::string_view name);

/// The program-scope variables, and a body without arguments that runs their constructors.
KernelModule extract_variables(llvm::LLVMContext& context, std::string_view bitcode);

/// Removes each internal function that `root` does not call, directly or not, and the constants that are left unused.
void remove_unreached(llvm::Module& module, llvm::ArrayRef<llvm::Function*> roots);

}  // namespace weft::compiler
