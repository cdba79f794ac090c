// Each rewrite takes portable IR to portable IR, so the result is compiled and cached like any other program.
#include "lib/compiler/check/instrument.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/builtins/library.h"
#include "lib/compiler/check/flatten.h"
#include "lib/compiler/check/guards.h"
#include "lib/compiler/check/provenance.h"
#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/portable_ir.h"
#include "weft/blocks.h"

namespace weft::compiler {
namespace {

unsigned count_extra_arguments(const KernelInfo& kernel) {
  return 1 + llvm::count_if(kernel.arguments, has_bounds) * kBoundsFields;
}

void append_arguments(KernelInfo& kernel, unsigned count) {
  constexpr std::uint32_t kSize = sizeof(std::uint64_t);
  kernel.argument_bytes = llvm::alignTo(kernel.argument_bytes, kSize);
  for (unsigned i = 0; i < count; ++i, kernel.argument_bytes += kSize) {
    kernel.arguments.push_back({.offset = kernel.argument_bytes, .size = kSize});
  }
}

/// Sets `result.module.bitcode` to that of `module`, as `change(llvm_module, result)` leaves it.
template <typename T>
Result<T> rewrite(const Module& module, llvm::function_ref<void(llvm::Module&, T&)> change) {
  return guarded([&](std::string& /*log*/) {
    llvm::LLVMContext context;
    context.setDiscardValueNames(true);
    auto parsed = llvm::parseBitcodeFile(llvm::MemoryBufferRef(module.bitcode, ""), context);
    if (!parsed) throw Refusal(llvm::toString(parsed.takeError()), Status::kInvalidInput);
    T result{.module = {.kind = module.kind, .variable_bytes = module.variable_bytes}};
    change(**parsed, result);
    llvm::raw_string_ostream stream(result.module.bitcode);
    llvm::WriteBitcodeToFile(**parsed, stream);
    return result;
  });
}

}  // namespace

Result<Instrumented> instrument(const Module& module, const Instrumentation& wanted) {
  return rewrite<Instrumented>(module, [&](llvm::Module& ir, Instrumented& result) {
    result.module.kernels = module.kernels;
    link_builtins(ir);
    for (KernelInfo& kernel : result.module.kernels) {
      // A kernel launches these itself, and gives them no bounds.
      if (kernel.name.starts_with(kBlockPrefix)) {
        result.kernels.emplace_back();
        continue;
      }
      const unsigned extra = count_extra_arguments(kernel);
      result.kernels.push_back(add_guards(flatten(*ir.getFunction(kernel.name), extra), kernel, wanted));
      append_arguments(kernel, extra);
      kernel.observes_groups |= wanted.barriers;
    }
  });
}

Result<ExposedVariables> expose_variables(const Module& module) {
  return rewrite<ExposedVariables>(module, [](llvm::Module& ir, ExposedVariables& result) {
    if (llvm::Function* earlier = ir.getFunction(kVariablesKernel)) earlier->eraseFromParent();
    llvm::IRBuilder<> builder(ir.getContext());
    llvm::Type* pointer = pointer_type(ir.getContext(), AddressSpace::kGlobal);
    auto* kernel = llvm::Function::Create(llvm::FunctionType::get(builder.getVoidTy(), {pointer}, false),
                                          llvm::Function::ExternalLinkage, kVariablesKernel, ir);
    kernel->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
    builder.SetInsertPoint(llvm::BasicBlock::Create(ir.getContext(), "", kernel));
    for (llvm::GlobalVariable& variable : ir.globals()) {
      if (space_of(variable) != AddressSpace::kGlobal || variable.isConstant() ||
          variable.getName().starts_with("llvm."))
        continue;
      builder.CreateStore(&variable, builder.CreateConstGEP1_64(pointer, kernel->getArg(0), result.variables.size()));
      result.variables.push_back(
          {variable.getName().str(), name_of(variable), ir.getDataLayout().getTypeAllocSize(variable.getValueType())});
    }
    builder.CreateRetVoid();
  });
}

}  // namespace weft::compiler
