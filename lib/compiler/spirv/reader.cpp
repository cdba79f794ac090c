// Translates what a module has outside its functions: types, constants, variables and declarations.
#include "lib/compiler/spirv/reader.h"

#include <cstring>

#include "lib/compiler/spirv/translator.h"
#include "weft/image_abi.h"

namespace weft::spirv {
namespace {

using compiler::SpecializationConstant;

/// The bytes of a scalar constant as the module gives them. A boolean has one.
std::string literal_bytes(const Binary& binary, const Instruction& in) {
  if (in.opcode == spv::OpConstantTrue || in.opcode == spv::OpSpecConstantTrue) return {'\1'};
  if (in.opcode == spv::OpConstantFalse || in.opcode == spv::OpSpecConstantFalse) return {'\0'};
  const std::size_t size = binary.definition(in.type)[0] / 8;
  return {reinterpret_cast<const char*>(in.operands.data()), std::min(size, in.operands.size_bytes())};
}

class ModuleReader {
 public:
  ModuleReader(const Binary& binary, llvm::Module& module, std::span<const SpecializationConstant> constants)
      : t_(binary, module), binary_(binary), constants_(constants) {}

  void read() {
    const std::span<const Instruction> all = binary_.instructions();
    const auto first_function = std::ranges::find(all, spv::OpFunction, &Instruction::opcode);
    read_globals({all.begin(), first_function});

    std::vector<std::span<const Instruction>> functions;
    for (auto begin = first_function; begin != all.end();) {
      const auto end = std::ranges::find(begin + 1, all.end(), spv::OpFunction, &Instruction::opcode);
      functions.emplace_back(begin, end);
      declare_function(*begin);
      begin = end;
    }
    for (const Instruction* entry_point : entry_points_) translate_entry_point(t_, *entry_point);
    for (const auto function : functions) translate_function(t_, function);
  }

 private:
  void read_globals(std::span<const Instruction> instructions) {
    // Operations on specialization constants are translated like any other, and must fold. This catches what does not.
    llvm::Function* scratch = llvm::Function::Create(llvm::FunctionType::get(t_.getVoidTy(), false),
                                                     llvm::GlobalValue::InternalLinkage, "", t_.module);
    t_.SetInsertPoint(llvm::BasicBlock::Create(t_.getContext(), "", scratch));
    for (const Instruction& in : instructions) {
      t_.current = &in;
      if (llvm::Type* type = read_type(in)) {
        t_.define(in.id, type);
      } else if (llvm::Constant* constant = read_constant(in)) {
        t_.define(in.id, constant);
      } else {
        read_other(in);
      }
    }
    scratch->eraseFromParent();
  }

  llvm::Type* read_number_type(const Instruction& in) {
    if (in.opcode == spv::OpTypeInt) {
      t_.require(in[0] >= 8 && in[0] <= 64 && llvm::isPowerOf2_32(in[0]), "has a width that OpenCL does not have");
      return t_.getIntNTy(in[0]);
    }
    return in[0] == 16 ? t_.getHalfTy() : in[0] == 32 ? t_.getFloatTy() : t_.getDoubleTy();
  }

  llvm::Type* read_struct_type(const Instruction& in) {
    const auto members = llvm::map_to_vector(in.operands, [&](Id id) { return t_.sized_type(id); });
    return llvm::StructType::get(t_.getContext(), members,
                                 binary_.decoration(in.id, spv::DecorationCPacked) != nullptr);
  }

  llvm::Type* read_function_type(const Instruction& in) {
    const auto parameters = llvm::map_to_vector(in.operands.subspan(1), [&](Id id) { return t_.sized_type(id); });
    return llvm::FunctionType::get(t_.type(in[0])->isVoidTy() ? t_.getVoidTy() : t_.sized_type(in[0]), parameters,
                                   false);
  }

  llvm::Type* read_type(const Instruction& in) {
    llvm::Type* opaque = t_.pointer_type(AddressSpace::kGlobal);
    switch (in.opcode) {
      case spv::OpTypeVoid: return t_.getVoidTy();
      case spv::OpTypeBool: return t_.getInt1Ty();
      case spv::OpTypeInt:
      case spv::OpTypeFloat: return read_number_type(in);
      case spv::OpTypeVector: return llvm::FixedVectorType::get(t_.sized_type(in[0]), in[1]);
      case spv::OpTypeArray: return llvm::ArrayType::get(t_.sized_type(in[0]), t_.constant(in[1]));
      case spv::OpTypeStruct: return read_struct_type(in);
      case spv::OpTypeOpaque: return llvm::StructType::get(t_.getContext());
      case spv::OpTypePointer: return t_.type(in.id);
      case spv::OpTypeFunction: return read_function_type(in);
      case spv::OpTypeSampledImage: return llvm::StructType::get(opaque, opaque);
      case spv::OpTypeImage:
      case spv::OpTypeSampler:
      case spv::OpTypeEvent:
      case spv::OpTypeDeviceEvent:
      case spv::OpTypeReserveId:
      case spv::OpTypeQueue:
      case spv::OpTypePipe: return opaque;
      default: return nullptr;
    }
  }

  llvm::Constant* constant(Id id) {
    auto* result = llvm::dyn_cast<llvm::Constant>(t_.value(id));
    t_.require(result != nullptr, "needs a constant");
    return result;
  }

  llvm::Constant* read_scalar(const Instruction& in) {
    std::string bytes = literal_bytes(binary_, in);
    if (const Instruction* id = binary_.decoration(in.id, spv::DecorationSpecId)) {
      for (const SpecializationConstant& given : constants_) {
        if (given.id == (*id)[2]) bytes = given.bytes;
      }
    }
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
    llvm::Type* type = t_.result_type();
    if (type->isIntegerTy(1)) return t_.getInt1(bits != 0);
    const llvm::APInt integer = llvm::APInt(64, bits).trunc(type->getScalarSizeInBits());
    return llvm::ConstantExpr::getBitCast(t_.getInt(integer), type);
  }

  llvm::Constant* read_composite(const Instruction& in) {
    const auto parts = llvm::map_to_vector(in.operands, [&](Id id) { return constant(id); });
    llvm::Type* type = t_.result_type();
    // An array's length may have been specialized.
    t_.require(!type->isArrayTy() || type->getArrayNumElements() == parts.size(), "has the wrong number of parts");
    if (auto* array = llvm::dyn_cast<llvm::ArrayType>(type)) return llvm::ConstantArray::get(array, parts);
    if (auto* structure = llvm::dyn_cast<llvm::StructType>(type)) return llvm::ConstantStruct::get(structure, parts);
    return llvm::ConstantVector::get(parts);
  }

  llvm::Constant* read_sampler(const Instruction& in) {
    const std::uint64_t bits = (in[0] * WEFT_ADDRESS_CLAMP_TO_EDGE) | (in[1] != 0 ? WEFT_NORMALIZED_COORDS : 0) |
                               (in[2] == spv::SamplerFilterModeLinear ? WEFT_FILTER_LINEAR : WEFT_FILTER_NEAREST);
    return llvm::ConstantExpr::getIntToPtr(t_.getInt64(bits), t_.result_type());
  }

  llvm::Constant* read_operation(const Instruction& in) {
    const Instruction operation{static_cast<spv::Op>(in[0]), in.type, in.id, in.operands.subspan(1)};
    t_.current = &operation;
    auto* result = llvm::dyn_cast<llvm::Constant>(translate_operation(t_, operation));
    t_.current = &in;
    t_.require(result != nullptr, "cannot be evaluated before the program is loaded");
    return result;
  }

  llvm::Constant* read_variable(const Instruction& in) {
    const AddressSpace space = address_space(t_, in[0]);
    llvm::Type* type = t_.pointee(in.id);
    auto* variable =
        new llvm::GlobalVariable(t_.module, type, space == AddressSpace::kConstant, llvm::GlobalValue::InternalLinkage,
                                 nullptr, "", nullptr, llvm::GlobalValue::NotThreadLocal, static_cast<unsigned>(space));
    if (!set_linkage(*variable, in.id)) {
      variable->setInitializer(in.size() > 1                   ? constant(in[1])
                               : space == AddressSpace::kLocal ? llvm::UndefValue::get(type)
                                                               : llvm::Constant::getNullValue(type));
    }
    t_.require(variable->getValueType() == type);
    variable->setAlignment(variable_alignment(t_, in.id, type));
    return variable;
  }

  llvm::Constant* read_constant(const Instruction& in) {
    switch (in.opcode) {
      case spv::OpConstantTrue:
      case spv::OpConstantFalse:
      case spv::OpConstant:
      case spv::OpSpecConstantTrue:
      case spv::OpSpecConstantFalse:
      case spv::OpSpecConstant: return read_scalar(in);
      case spv::OpConstantComposite:
      case spv::OpSpecConstantComposite: return read_composite(in);
      case spv::OpConstantSampler: return read_sampler(in);
      case spv::OpConstantNull: return llvm::Constant::getNullValue(t_.sized_type(in.type));
      case spv::OpUndef: return llvm::UndefValue::get(t_.sized_type(in.type));
      case spv::OpSpecConstantOp: return read_operation(in);
      case spv::OpVariable: return is_builtin_variable(t_, in) ? nullptr : read_variable(in);
      default: return nullptr;
    }
  }

  void read_other(const Instruction& in) {
    if (in.opcode == spv::OpEntryPoint) entry_points_.push_back(&in);
    if (in.opcode == spv::OpExecutionMode && in[1] == spv::ExecutionModeContractionOff) t_.may_contract = false;
    // What is left with a result is a type or a constant that OpenCL does not have, but for these.
    const auto harmless = {spv::OpString, spv::OpExtInstImport, spv::OpExtInst, spv::OpDecorationGroup,
                           spv::OpVariable};
    if (in.id != 0 && !llvm::is_contained(harmless, in.opcode)) in.refuse();
  }

  /// Names a function or a variable, and returns whether it is imported.
  bool set_linkage(llvm::GlobalObject& object, Id id) {
    const Instruction* linkage = binary_.decoration(id, spv::DecorationLinkageAttributes);
    if (linkage == nullptr) {
      object.setName("local." + binary_.name(id));
      return false;
    }
    const std::string name = linkage->text(2);
    t_.require(!name.starts_with("llvm."), "has a reserved name");
    const bool is_kernel =
        llvm::any_of(entry_points_, [&](const Instruction* entry) { return entry->text(2) == name; });
    object.setName(is_kernel ? "__clang_ocl_kern_imp_" + name : name);
    const std::uint32_t kind = linkage->operands.back();
    object.setLinkage(kind == spv::LinkageTypeLinkOnceODR ? llvm::GlobalValue::WeakODRLinkage
                                                          : llvm::GlobalValue::ExternalLinkage);
    object.setDSOLocal(false);
    return kind == spv::LinkageTypeImport;
  }

  void declare_function(const Instruction& in) {
    t_.current = &in;
    auto* type = llvm::dyn_cast<llvm::FunctionType>(t_.type(in[1]));
    t_.require(type != nullptr);
    llvm::Function* function = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage, "", t_.module);
    set_linkage(*function, in.id);
    function->setCallingConv(llvm::CallingConv::SPIR_FUNC);
    function->setConvergent();
    function->setDoesNotThrow();

    const std::vector<const Instruction*> parameters = parameters_of(binary_, in);
    t_.require(parameters.size() == function->arg_size(), "has the wrong number of parameters");
    for (const auto [parameter, argument] : llvm::zip(parameters, function->args())) {
      t_.define(parameter->id, &argument);
      if (!binary_.has_parameter_attribute(parameter->id, spv::FunctionParameterAttributeByVal)) continue;
      llvm::Type* copied = t_.pointee(parameter->id);
      argument.addAttr(llvm::Attribute::getWithByValType(t_.getContext(), copied));
      argument.addAttr(
          llvm::Attribute::getWithAlignment(t_.getContext(), variable_alignment(t_, parameter->id, copied)));
    }
    t_.define(in.id, function);
  }

  Translator t_;
  const Binary& binary_;
  std::span<const SpecializationConstant> constants_;
  std::vector<const Instruction*> entry_points_;
};

}  // namespace

compiler::Fragile<llvm::Module> read(llvm::LLVMContext& context, std::string_view bytes,
                                     std::span<const SpecializationConstant> constants) {
  const Binary binary(bytes);
  compiler::Fragile<llvm::Module> module(new llvm::Module("", context));
  compiler::set_portable_target(*module);
  ModuleReader(binary, *module, constants).read();
  return module;
}

std::vector<SpecializationConstant> specialization_constants(std::string_view bytes) {
  const Binary binary(bytes);
  std::vector<SpecializationConstant> constants;
  for (const Instruction& in : binary.instructions()) {
    if (in.opcode != spv::OpSpecConstantTrue && in.opcode != spv::OpSpecConstantFalse &&
        in.opcode != spv::OpSpecConstant) {
      continue;
    }
    if (const Instruction* id = binary.decoration(in.id, spv::DecorationSpecId)) {
      constants.push_back({(*id)[2], literal_bytes(binary, in)});
    }
  }
  return constants;
}

}  // namespace weft::spirv
