#include "lib/compiler/pipeline/kernel_module.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

#include "lib/compiler/builtins/library.h"
#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/common/reached.h"
#include "lib/compiler/frontend/runtime_calls.h"

namespace weft::compiler {
using namespace llvm;

namespace {

void check(Error error) {
  if (error) throw Refusal("the program's IR is damaged: " + toString(std::move(error)), Status::kInvalidInput);
}

std::unique_ptr<llvm::Module> open(LLVMContext& context, std::string_view bitcode) {
  auto module = getLazyBitcodeModule(MemoryBufferRef(bitcode, ""), context);
  check(module.takeError());
  return std::move(*module);
}

/// Constant ones are copied into each object instead, where loads of them fold.
bool is_shared_variable(const GlobalVariable& variable) {
  return space_of(variable) == AddressSpace::kGlobal && !variable.isConstant() &&
         !variable.getName().starts_with("llvm.");
}

/// Reads the functions that `roots` refer to, and drops the others.
void read_reached(llvm::Module& module, ArrayRef<Constant*> roots) {
  const auto reached = reached_from(roots, [](Function& function) { check(function.materialize()); });
  for (Function& function : module) {
    if (!reached.contains(&function)) function.deleteBody();
  }
  check(module.materializeAll());
  for (GlobalObject* object : to_vector(make_pointer_range(module.global_objects()))) {
    if (reached.contains(object)) continue;
    object->replaceAllUsesWith(PoisonValue::get(object->getType()));
    object->eraseFromParent();
  }
}

void complete(llvm::Module& module) {
  for (Function& function : module) {
    // A kernel may have any name, even one of ours.
    if (is_kernel(function)) function.setName("kernel." + function.getName().str());
    if (!function.isDeclaration()) function.setLinkage(GlobalValue::InternalLinkage);
  }
  for (GlobalVariable& variable : module.globals()) {
    if (!is_shared_variable(variable) && !variable.isDeclaration()) variable.setLinkage(GlobalValue::InternalLinkage);
  }
  lower_runtime_calls(module);
  link_builtins(module);
}

}  // namespace

KernelModule extract_kernel(LLVMContext& context, std::string_view bitcode, std::string_view name) {
  std::unique_ptr<llvm::Module> module = open(context, bitcode);
  Function* body = module->getFunction(name);
  if (body == nullptr) throw Refusal("the program has no kernel " + std::string(name), Status::kInvalidInput);
  for (GlobalVariable& variable : module->globals()) {
    if (!is_shared_variable(variable)) continue;
    variable.setInitializer(nullptr);
    variable.setDSOLocal(false);
  }
  read_reached(*module, {body});
  complete(*module);
  return {std::move(module), body};
}

KernelModule extract_variables(LLVMContext& context, std::string_view bitcode) {
  std::unique_ptr<llvm::Module> module = open(context, bitcode);
  IRBuilder<> builder(context);
  Function* body = Function::Create(FunctionType::get(builder.getVoidTy(), false), Function::ExternalLinkage,
                                    "weft.constructors", *module);
  builder.SetInsertPoint(BasicBlock::Create(context, "", body));
  if (const GlobalVariable* list = module->getNamedGlobal("llvm.global_ctors")) {
    for (const Use& entry : list->getInitializer()->operands()) {
      auto* constructor = cast<Function>(cast<Constant>(entry)->getOperand(1)->stripPointerCasts());
      builder.CreateCall(constructor);
    }
  }
  builder.CreateRetVoid();

  SmallVector<Constant*> roots{body};
  for (GlobalVariable& variable : module->globals()) {
    if (is_shared_variable(variable)) roots.push_back(&variable);
  }
  read_reached(*module, roots);
  complete(*module);
  return {std::move(module), body};
}

void remove_unreached(llvm::Module& module, ArrayRef<Function*> roots) {
  SmallSetVector<Function*, 16> called(roots.begin(), roots.end());
  for (unsigned i = 0; i < called.size(); ++i) {
    for (Instruction& instruction : instructions(*called[i])) {
      const auto* call = dyn_cast<CallInst>(&instruction);
      if (call != nullptr && call->getCalledFunction() != nullptr) called.insert(call->getCalledFunction());
    }
  }
  for (Function& function : make_early_inc_range(module)) {
    if (called.contains(&function) || (function.isDeclaration() && !function.isIntrinsic())) continue;
    // A block's literal holds its function's address, but OpenCL has no indirect calls.
    function.replaceAllUsesWith(Constant::getNullValue(function.getType()));
    function.eraseFromParent();
  }
  for (GlobalVariable& variable : make_early_inc_range(module.globals())) {
    variable.removeDeadConstantUsers();
    if (variable.use_empty() && variable.hasLocalLinkage()) variable.eraseFromParent();
  }
}

}  // namespace weft::compiler
