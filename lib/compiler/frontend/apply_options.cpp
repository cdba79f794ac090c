// Turns options into fast-math flags, kernel attributes and module flags.
//
// No option sets `nnan` or `ninf`. LLVM makes such values poison, and kernels that are built with relaxed math for
// GPUs still start a search for a minimum from INFINITY.
#include "lib/compiler/frontend/apply_options.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>

#include "lib/compiler/common/portable_ir.h"

namespace weft::compiler {
namespace {

llvm::FastMathFlags math_flags(const Options& options) {
  llvm::FastMathFlags flags;
  flags.setAllowContract(options.contract);
  flags.setNoSignedZeros(options.no_signed_zeros);
  flags.setAllowReassoc(options.unsafe_math);
  flags.setAllowReciprocal(options.unsafe_math);
  flags.setApproxFunc(options.unsafe_math);
  return flags;
}

void add_math_flags(llvm::Function& function, llvm::FastMathFlags flags) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (llvm::isa<llvm::FPMathOperator>(instruction)) instruction.setFastMathFlags(flags);
  }
}

}  // namespace

void apply_options(llvm::Module& module, const Options& options) {
  const llvm::FastMathFlags flags = math_flags(options);
  for (llvm::Function& function : module) {
    if (flags.any()) add_math_flags(function, flags);
    if (!is_kernel(function)) continue;
    if (options.flush_denormals) function.addFnAttr(kFlushesDenormals);
    if (options.argument_info) function.addFnAttr(kHasArgumentInfo);
    if (options.uniform_groups) function.addFnAttr(kUniformGroups, "true");
  }
  if (options.unsafe_math) module.setModuleFlag(llvm::Module::Min, kRelaxedMathFlag, 1);
}

}  // namespace weft::compiler
