#include "lib/compiler/analysis/primitives.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <array>

#include "weft/lane_operation.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr StringLiteral kPrefix = "__weft_";

/// In the order of `Primitive`. A name may go on with the type that it is for.
constexpr auto kNames = std::to_array<StringLiteral>({"",
                                                      "launch",
                                                      "global_id",
                                                      "local_id",
                                                      "group_id",
                                                      "local_size",
                                                      "local_linear_id",
                                                      "has_fma",
                                                      "address_space",
                                                      "barrier",
                                                      "group_buffer",
                                                      "sub_group_size",
                                                      "ballot",
                                                      "shuffle",
                                                      "combine",
                                                      "tile_memory",
                                                      "scratch_end",
                                                      "resuming",
                                                      "tile_items",
                                                      "slot",
                                                      "first",
                                                      "linear",
                                                      "opaque",
                                                      "any",
                                                      "surely",
                                                      "mask"});
static_assert(kNames.size() == static_cast<std::size_t>(Primitive::kMask) + 1);

}  // namespace

Primitive primitive_of(const Value* value) {
  const auto* call = dyn_cast<CallInst>(value);
  const Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
  if (callee == nullptr || callee->isIntrinsic() || !callee->isDeclaration()) return Primitive::kNone;
  StringRef name = callee->getName();
  if (!name.consume_front(kPrefix)) return Primitive::kNone;
  for (std::size_t i = 1; i < kNames.size(); ++i) {
    if (name.starts_with(kNames[i])) return static_cast<Primitive>(i);
  }
  return Primitive::kNone;
}

CallInst* create_primitive(IRBuilderBase& builder, Primitive primitive, Type* result, ArrayRef<Value*> operands) {
  std::string name = (kPrefix + kNames[static_cast<std::size_t>(primitive)]).str();
  if (is_contained({Primitive::kFirst, Primitive::kLinear, Primitive::kOpaque}, primitive))
    raw_string_ostream(name) << '_' << *result;
  Module& module = *builder.GetInsertBlock()->getModule();
  Function* callee = module.getFunction(name);
  if (callee == nullptr) {
    SmallVector<Type*> types;
    for (const Value* operand : operands) types.push_back(operand->getType());
    callee = Function::Create(FunctionType::get(result, types, false), Function::ExternalLinkage, name, module);
    callee->setDoesNotThrow();
    callee->setWillReturn();
    if (!result->isVoidTy()) {
      callee->setDoesNotAccessMemory();
      callee->addFnAttr(Attribute::Speculatable);
    }
  }
  return builder.CreateCall(callee, operands);
}

SmallVector<CallInst*> find_primitives(Function& function, Primitive primitive) {
  SmallVector<CallInst*> calls;
  for (Instruction& instruction : instructions(function)) {
    if (primitive_of(&instruction) == primitive) calls.push_back(cast<CallInst>(&instruction));
  }
  return calls;
}

Constant* lane_identity(unsigned operation, Type* type) {
  const bool real = type->isFPOrFPVectorTy();
  const unsigned bits = type->getScalarSizeInBits();
  switch (operation) {
    case WEFT_MUL: return real ? ConstantFP::get(type, 1) : ConstantInt::get(type, 1);
    case WEFT_MIN: return real ? ConstantFP::getInfinity(type) : ConstantInt::get(type, APInt::getSignedMaxValue(bits));
    case WEFT_MAX:
      return real ? ConstantFP::getInfinity(type, true) : ConstantInt::get(type, APInt::getSignedMinValue(bits));
    case WEFT_UNSIGNED_MIN:
    case WEFT_AND: return Constant::getAllOnesValue(type);
    default: return Constant::getNullValue(type);
  }
}

}  // namespace weft::compiler
