// Look-up of translated types and values, and calls of built-ins.
#include "lib/compiler/spirv/translator.h"

#include <array>

namespace weft::spirv {
namespace {

struct Scalar {
  unsigned bits;
  bool is_float;
  const char* name;
  const char* signed_code;
  const char* unsigned_code;
};

constexpr std::array kScalars = std::to_array<Scalar>({
    {8, false, "char", "c", "h"},
    {16, false, "short", "s", "t"},
    {32, false, "int", "i", "j"},
    {64, false, "long", "l", "m"},
    {16, true, "half", "Dh", "Dh"},
    {32, true, "float", "f", "f"},
    {64, true, "double", "d", "d"},
});

const Scalar* find_scalar(const llvm::Type* type) {
  const auto* found = llvm::find_if(kScalars, [&](const Scalar& scalar) {
    return scalar.bits == type->getScalarSizeInBits() && scalar.is_float == type->isFPOrFPVectorTy();
  });
  return found != kScalars.end() ? found : nullptr;
}

}  // namespace

std::string type_name(const llvm::Type* type, Sign sign) {
  const Scalar* scalar = find_scalar(type);
  if (scalar == nullptr) return "";
  const std::string prefix = sign == Sign::kUnsigned && !scalar->is_float ? "u" : "";
  return prefix + scalar->name + (type->isVectorTy() ? std::to_string(Translator::width(type)) : "");
}

const char* rounding_suffix(const Translator& t, std::uint32_t mode) {
  constexpr std::array kSuffixes = {"_rte", "_rtz", "_rtp", "_rtn"};
  t.require(mode < kSuffixes.size(), "has an unknown rounding mode");
  return kSuffixes[mode];
}

AddressSpace address_space(const Translator& t, std::uint32_t storage_class) {
  switch (storage_class) {
    case spv::StorageClassInput:
    case spv::StorageClassFunction: return AddressSpace::kPrivate;
    case spv::StorageClassCrossWorkgroup: return AddressSpace::kGlobal;
    case spv::StorageClassUniformConstant: return AddressSpace::kConstant;
    case spv::StorageClassWorkgroup: return AddressSpace::kLocal;
    case spv::StorageClassGeneric: return AddressSpace::kGeneric;
    default: t.current->refuse("has a storage class that OpenCL does not have");
  }
}

llvm::Type* Translator::type(Id id) {
  if (const auto found = types_.find(id); found != types_.end()) return found->second;
  // Pointers are looked up here since they may be used before they are defined.
  const Instruction& definition = binary.definition(id);
  require(definition.opcode == spv::OpTypePointer, "uses a type that is not defined");
  return types_[id] = pointer_type(address_space(*this, definition[0]));
}

llvm::Type* Translator::sized_type(Id id) {
  llvm::Type* result = type(id);
  require(result->isSized(), "uses a type that has no size");
  return result;
}

llvm::Type* Translator::pointee(Id pointer) {
  const Instruction& definition = binary.type_of(pointer);
  require(definition.opcode == spv::OpTypePointer);
  return type(definition[1])->isVoidTy() ? getInt8Ty() : sized_type(definition[1]);
}

llvm::Value* Translator::value(Id id) {
  if (const auto found = values_.find(id); found != values_.end()) return found->second;
  const Instruction& definition = binary.definition(id);
  require(definition.opcode == spv::OpVariable && is_builtin_variable(*this, definition),
          "uses a value that is not defined");
  llvm::Value*& copy = builtin_variables_[id];
  if (copy == nullptr) copy = copy_builtin_variable(*this, definition);
  return copy;
}

llvm::Value* Translator::integer_operand(std::size_t index, unsigned bits) {
  require(operand(index)->getType()->isIntegerTy());
  return CreateZExtOrTrunc(operand(index), getIntNTy(bits));
}

llvm::Value* Translator::pointer_operand(std::size_t index, AddressSpace space) {
  require(operand(index)->getType()->isPointerTy());
  return CreateAddrSpaceCast(operand(index), pointer_type(space));
}

std::uint64_t Translator::constant(Id id) {
  const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(value(id));
  require(integer != nullptr, "needs a constant integer");
  return integer->getZExtValue();
}

llvm::AllocaInst* Translator::create_variable(llvm::Type* type) {
  llvm::BasicBlock& entry = GetInsertBlock()->getParent()->getEntryBlock();
  return llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(type);
}

std::string Translator::type_code(llvm::Type* type, Sign sign) const {
  const Scalar* scalar = find_scalar(type);
  require(scalar != nullptr);
  const std::string prefix = type->isVectorTy() ? "Dv" + std::to_string(width(type)) + "_" : "";
  return prefix + (sign == Sign::kSigned ? scalar->signed_code : scalar->unsigned_code);
}

Argument Translator::number(llvm::Value* value, Sign sign) const {
  return {value, {type_code(value->getType(), sign)}};
}

Argument Translator::pointer(Id id, Sign sign, bool is_const) {
  const std::string code = type_code(pointee(id), sign);
  const unsigned space = value(id)->getType()->getPointerAddressSpace();
  return {value(id), {code, (space != 0 ? "U3AS" + std::to_string(space) : "") + (is_const ? "K" : "")}};
}

Argument Translator::named(llvm::Value* value, const std::string& name) {
  return {value, {std::to_string(name.size()) + name}};
}

llvm::CallInst* Translator::call_builtin(const llvm::Twine& name, llvm::Type* result,
                                         llvm::ArrayRef<Argument> arguments) {
  llvm::SmallVector<llvm::Value*> values;
  std::vector<Parameter> parameters;
  for (const Argument& argument : arguments) {
    values.push_back(argument.value);
    parameters.push_back(argument.parameter);
  }
  return call_symbol(mangle(name.str(), parameters), result, values);
}

llvm::CallInst* Translator::call_symbol(const llvm::Twine& symbol, llvm::Type* result,
                                        llvm::ArrayRef<llvm::Value*> arguments) {
  const auto types = llvm::map_to_vector(arguments, [](const llvm::Value* value) { return value->getType(); });
  llvm::FunctionCallee callee = module.getOrInsertFunction(symbol.str(), llvm::FunctionType::get(result, types, false));
  auto* function = llvm::dyn_cast<llvm::Function>(callee.getCallee());
  require(function != nullptr && function->getFunctionType() == callee.getFunctionType());
  function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  function->setConvergent();
  function->setDoesNotThrow();
  llvm::CallInst* call = CreateCall(callee, arguments);
  call->setCallingConv(llvm::CallingConv::SPIR_FUNC);
  return call;
}

unsigned Translator::width(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

llvm::Value* Translator::component(llvm::Value* value, unsigned index) {
  return value->getType()->isVectorTy() ? CreateExtractElement(value, index) : value;
}

llvm::Value* Translator::from_components(llvm::Type* type, llvm::function_ref<llvm::Value*(unsigned)> make) {
  llvm::Value* result = llvm::PoisonValue::get(type);
  for (unsigned i = 0; i < width(type); ++i) {
    llvm::Value* part = make(i);
    require(part->getType() == type->getScalarType());
    result = type->isVectorTy() ? CreateInsertElement(result, part, i) : part;
  }
  return result;
}

llvm::Value* translate_operation(Translator& t, const Instruction& in) {
  for (const auto family :
       {translate_memory, translate_arithmetic, translate_conversion, translate_composite, translate_extended,
        translate_synchronization, translate_image, translate_group, translate_queue}) {
    if (llvm::Value* result = family(t, in)) {
      t.require(in.type == 0 || result->getType() == t.result_type(), "has the wrong result type");
      return result;
    }
  }
  in.refuse();
}

}  // namespace weft::spirv
