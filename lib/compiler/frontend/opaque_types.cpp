// Replaces target extension types, which no CPU back end accepts, by global pointers.
#include "lib/compiler/frontend/opaque_types.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/ValueMapper.h>

#include "weft/kernel_info.h"

namespace weft::compiler {
namespace {

class OpaqueTypeMap final : public llvm::ValueMapTypeRemapper {
 public:
  llvm::Type* remapType(llvm::Type* type) override {
    if (llvm::Type* known = mapped_.lookup(type)) return known;
    llvm::Type* result = rebuild(type);
    return mapped_[type] = result;
  }

 private:
  llvm::Type* rebuild(llvm::Type* type) {
    llvm::LLVMContext& context = type->getContext();
    if (type->isTargetExtTy()) return llvm::PointerType::get(context, static_cast<unsigned>(AddressSpace::kGlobal));

    llvm::SmallVector<llvm::Type*> parts;
    for (llvm::Type* part : type->subtypes()) parts.push_back(remapType(part));
    if (llvm::equal(parts, type->subtypes())) return type;

    if (auto* function = llvm::dyn_cast<llvm::FunctionType>(type)) {
      return llvm::FunctionType::get(parts.front(), llvm::ArrayRef(parts).drop_front(), function->isVarArg());
    }
    if (type->isArrayTy()) return llvm::ArrayType::get(parts.front(), type->getArrayNumElements());
    return llvm::StructType::get(context, parts, llvm::cast<llvm::StructType>(type)->isPacked());
  }

  llvm::DenseMap<llvm::Type*, llvm::Type*> mapped_;
};

/// Moves a function into one of another type. Its arguments keep their old types until it is remapped.
void change_type(llvm::Function& function, llvm::FunctionType* type) {
  llvm::Function* changed = llvm::Function::Create(type, function.getLinkage(), function.getAddressSpace());
  function.getParent()->getFunctionList().insert(function.getIterator(), changed);
  changed->copyAttributesFrom(&function);
  changed->setComdat(function.getComdat());
  changed->copyMetadata(&function, 0);
  changed->takeName(&function);
  changed->stealArgumentListFrom(function);
  changed->splice(changed->end(), &function);
  function.replaceAllUsesWith(changed);
  function.eraseFromParent();
}

llvm::Value* convert_bits(llvm::IRBuilder<>& builder, llvm::Value* value, llvm::Type* to) {
  llvm::Type* from = value->getType();
  if (from->isPointerTy() && to->isPointerTy()) return builder.CreatePointerBitCastOrAddrSpaceCast(value, to);
  if (to->isPointerTy()) return builder.CreateIntToPtr(builder.CreateZExt(value, builder.getInt64Ty()), to);
  return builder.CreateBitOrPointerCast(value, to);
}

void replace_by_conversions(llvm::Function& function) {
  for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
    auto* call = llvm::dyn_cast<llvm::CallInst>(user);
    if (call == nullptr || call->getCalledFunction() != &function || call->arg_size() != 1) continue;
    llvm::IRBuilder<> builder(call);
    call->replaceAllUsesWith(convert_bits(builder, call->getArgOperand(0), call->getType()));
    call->eraseFromParent();
  }
  if (function.use_empty()) function.eraseFromParent();
}

}  // namespace

void lower_sampler_initializers(llvm::Module& module) {
  llvm::Function* initializer = module.getFunction("__translate_sampler_initializer");
  if (initializer != nullptr && initializer->isDeclaration()) replace_by_conversions(*initializer);
}

void lower_opaque_types(llvm::Module& module) {
  OpaqueTypeMap types;
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    auto* type = llvm::cast<llvm::FunctionType>(types.remapType(function.getFunctionType()));
    if (type != function.getFunctionType()) change_type(function, type);
  }

  llvm::ValueToValueMapTy values;
  llvm::ValueMapper mapper(values, llvm::RF_IgnoreMissingLocals | llvm::RF_NoModuleLevelChanges, &types);
  for (llvm::Function& function : module) mapper.remapFunction(function);

  lower_sampler_initializers(module);
  for (llvm::Function& function : llvm::make_early_inc_range(module)) {
    if (function.isDeclaration() && function.getName().contains("__weft_cast")) replace_by_conversions(function);
  }
}

}  // namespace weft::compiler
