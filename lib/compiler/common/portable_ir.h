// What the parts that make portable IR agree on, beyond what Clang does for spir64.
#pragma once

#include <llvm/IR/Module.h>

#include "weft/kernel_info.h"

namespace weft::compiler {

/// A module flag: the relaxed twins of the built-ins may be called.
inline constexpr const char* kRelaxedMathFlag = "weft.relaxed-math";

// Attributes of kernels.
inline constexpr const char* kFlushesDenormals = "weft.flushes-denormals";
inline constexpr const char* kHasArgumentInfo = "weft.argument-info";
inline constexpr const char* kFromSpirv = "weft.from-spirv";
inline constexpr const char* kUniformGroups = "uniform-work-group-size";  ///< "true" or "false".

inline void set_portable_target(llvm::Module& module) {
  module.setTargetTriple(llvm::Triple("spir64-unknown-unknown"));
  module.setDataLayout("e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1");
}

inline bool is_kernel(const llvm::Function& function) {
  return function.getCallingConv() == llvm::CallingConv::SPIR_KERNEL && !function.isDeclaration();
}

/// A program may declare some other function of that name.
inline bool is_printf(const llvm::Function& function) {
  const llvm::FunctionType* type = function.getFunctionType();
  return function.getName() == "printf" && function.isDeclaration() && type->isVarArg() && type->getNumParams() == 1 &&
         type->getParamType(0)->isPointerTy() && type->getReturnType()->isIntegerTy(32);
}

inline AddressSpace space_of(const llvm::Value& pointer) {
  return static_cast<AddressSpace>(pointer.getType()->getPointerAddressSpace());
}

inline llvm::PointerType* pointer_type(llvm::LLVMContext& context, AddressSpace space) {
  return llvm::PointerType::get(context, static_cast<unsigned>(space));
}

}  // namespace weft::compiler
