// Inlines into a copy of a kernel. It runs no pass that could take advantage of a faulty access.
#include "lib/compiler/check/flatten.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

#include "lib/compiler/common/portable_ir.h"

namespace weft::compiler {
namespace {

using FunctionSet = llvm::SmallPtrSet<const llvm::Function*, 8>;

bool reaches_checked_call(const llvm::Function& function, FunctionSet& seen) {
  if (!seen.insert(&function).second) return false;
  return llvm::any_of(llvm::instructions(function), [&](const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    if (!call || !call->getCalledFunction()) return false;
    return classify(*call) != CheckedCall::kNone || reaches_checked_call(*call->getCalledFunction(), seen);
  });
}

/// What stays a call is arithmetic of the library.
bool is_worth_inlining(const llvm::CallBase& call) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!callee || callee->isDeclaration() || classify(call) != CheckedCall::kNone) return false;
  const auto is_pointer = [](const llvm::Type* type) { return type->isPointerTy(); };
  FunctionSet seen;
  return is_kernel(*callee) || callee->getName().starts_with("user.") ||
         llvm::any_of(callee->getFunctionType()->subtypes(), is_pointer) || reaches_checked_call(*callee, seen);
}

/// `active` holds the functions that the call was inlined from, which ends a recursion.
void inline_call(llvm::CallBase& call, FunctionSet& active) {
  const llvm::Function* callee = call.getCalledFunction();
  if (!is_worth_inlining(call) || !active.insert(callee).second) return;
  llvm::InlineFunctionInfo inlined;
  if (llvm::InlineFunction(call, inlined).isSuccess()) {
    for (llvm::CallBase* inner : inlined.InlinedCallSites) inline_call(*inner, active);
  }
  active.erase(callee);
}

llvm::Function& copy_with_more_arguments(llvm::Function& kernel, unsigned extra_arguments) {
  llvm::SmallVector<llvm::Type*> types(kernel.getFunctionType()->params());
  types.append(extra_arguments, llvm::Type::getInt64Ty(kernel.getContext()));
  auto* copy = llvm::Function::Create(llvm::FunctionType::get(kernel.getReturnType(), types, false),
                                      kernel.getLinkage(), "", kernel.getParent());
  llvm::ValueToValueMapTy values;
  for (llvm::Argument& argument : kernel.args()) values[&argument] = copy->getArg(argument.getArgNo());
  llvm::SmallVector<llvm::ReturnInst*> returns;
  llvm::CloneFunctionInto(copy, &kernel, values, llvm::CloneFunctionChangeType::GlobalChanges, returns);
  copy->removeFnAttr(llvm::Attribute::Memory);
  copy->takeName(&kernel);

  // The original stays for the kernels that call it.
  kernel.setName(copy->getName() + ".unchecked");
  kernel.setLinkage(llvm::GlobalValue::InternalLinkage);
  return *copy;
}

/// Promoting a pointer variable can make the variable that it pointed to promotable.
void promote_variables(llvm::Function& function) {
  llvm::DominatorTree dominators(function);
  for (;;) {
    llvm::SmallVector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : function.getEntryBlock()) {
      auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
      if (variable && llvm::isAllocaPromotable(variable)) variables.push_back(variable);
    }
    if (variables.empty()) return;
    llvm::PromoteMemToReg(variables, dominators);
  }
}

}  // namespace

CheckedCall classify(const llvm::CallBase& call) {
  const llvm::Function* callee = call.getCalledFunction();
  return llvm::StringSwitch<CheckedCall>(callee ? callee->getName() : "")
      .StartsWith("_Z7barrier", CheckedCall::kBarrier)
      .StartsWith("_Z18work_group_barrier", CheckedCall::kBarrier)
      .Case("__weft_barrier", CheckedCall::kImplicitBarrier)
      .StartsWith("_Z17sub_group_barrier", CheckedCall::kSubGroupBarrier)
      .StartsWith("_Z9mem_fence", CheckedCall::kFence)
      .StartsWith("_Z14read_mem_fence", CheckedCall::kFence)
      .StartsWith("_Z15write_mem_fence", CheckedCall::kFence)
      .StartsWith("_Z22atomic_work_item_fence", CheckedCall::kFence)
      .Case("__weft_image_fetch", CheckedCall::kPixelRead)
      .Case("__weft_image_store", CheckedCall::kPixelWrite)
      .Default(CheckedCall::kNone);
}

llvm::Function& flatten(llvm::Function& kernel, unsigned extra_arguments) {
  llvm::Function& copy = copy_with_more_arguments(kernel, extra_arguments);

  llvm::SmallVector<llvm::CallBase*> calls;
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    if (auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) calls.push_back(call);
  }
  FunctionSet active;
  for (llvm::CallBase* call : calls) inline_call(*call, active);

  llvm::EliminateUnreachableBlocks(copy);
  promote_variables(copy);
  for (llvm::Instruction& instruction : llvm::instructions(copy)) {
    if (llvm::isa<llvm::GetElementPtrInst>(instruction)) instruction.dropPoisonGeneratingFlags();
  }
  return copy;
}

}  // namespace weft::compiler
