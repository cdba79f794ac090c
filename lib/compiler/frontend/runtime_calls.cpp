// Stores the arguments of each printf as include/weft/printf_abi.h says, and calls the library with them.
#include "lib/compiler/frontend/runtime_calls.h"

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/common/portable_ir.h"
#include "weft/printf_abi.h"

namespace weft::compiler {
namespace {

llvm::Value* as_word(llvm::IRBuilder<>& builder, llvm::Value* scalar, PrintfType type) {
  switch (type) {
    case PrintfType::kInteger: return builder.CreateSExtOrTrunc(scalar, builder.getInt64Ty());
    case PrintfType::kFloat: scalar = builder.CreateFPCast(scalar, builder.getDoubleTy()); break;
    case PrintfType::kPointer: break;
  }
  return builder.CreateBitOrPointerCast(scalar, builder.getInt64Ty());
}

void add_words(llvm::IRBuilder<>& builder, llvm::Value* argument, llvm::SmallVectorImpl<llvm::Value*>& words) {
  const llvm::Type* element = argument->getType()->getScalarType();
  if (element->isAggregateType()) {
    // No conversion takes it, so printf fails if it gets that far.
    words.push_back(builder.getInt64(printf_head(PrintfType::kInteger, 0)));
    return;
  }
  const PrintfType type = element->isPointerTy()   ? PrintfType::kPointer
                          : element->isIntegerTy() ? PrintfType::kInteger
                                                   : PrintfType::kFloat;
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(argument->getType());
  const unsigned components = vector != nullptr ? vector->getNumElements() : 1;
  words.push_back(builder.getInt64(printf_head(type, components)));
  for (unsigned i = 0; i < components; ++i) {
    words.push_back(as_word(builder, vector != nullptr ? builder.CreateExtractElement(argument, i) : argument, type));
  }
}

void lower_printf(llvm::CallInst& call) {
  llvm::IRBuilder<> builder(&call);
  llvm::SmallVector<llvm::Value*, 16> words;
  for (llvm::Value* argument : llvm::drop_begin(call.args())) add_words(builder, argument, words);

  llvm::Value* list = llvm::ConstantPointerNull::get(builder.getPtrTy());
  if (!words.empty()) {
    llvm::IRBuilder<> entry(&call.getFunction()->getEntryBlock().front());
    list = entry.CreateAlloca(llvm::ArrayType::get(builder.getInt64Ty(), words.size()));
  }
  for (const auto [index, word] : llvm::enumerate(words)) {
    builder.CreateStore(word, builder.CreateConstInBoundsGEP1_64(builder.getInt64Ty(), list, index));
  }

  llvm::Type* format_type = pointer_type(call.getContext(), AddressSpace::kConstant);
  llvm::FunctionCallee callee = call.getModule()->getOrInsertFunction(
      "__weft_printf", builder.getInt32Ty(), format_type, builder.getPtrTy(), builder.getInt64Ty());
  llvm::cast<llvm::Function>(callee.getCallee())->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  llvm::Value* format = builder.CreateAddrSpaceCast(call.getArgOperand(0), format_type);
  llvm::CallInst* lowered = builder.CreateCall(callee, {format, list, builder.getInt64(words.size())});
  lowered->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  call.replaceAllUsesWith(lowered);
  call.eraseFromParent();
}

}  // namespace

void lower_runtime_calls(llvm::Module& module) {
  llvm::Function* function = module.getFunction("printf");
  if (function == nullptr || !is_printf(*function)) return;
  for (llvm::User* user : llvm::make_early_inc_range(function->users())) {
    if (auto* call = llvm::dyn_cast<llvm::CallInst>(user)) lower_printf(*call);
  }
  if (function->use_empty()) function->eraseFromParent();
}

}  // namespace weft::compiler
