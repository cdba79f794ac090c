// Makes a kernel for each entry point, with the metadata that Clang gives to kernels, and reads built-in variables.
#include <array>

#include "lib/compiler/spirv/translator.h"
#include "weft/blocks.h"

namespace weft::spirv {
namespace {

struct BuiltinVariable {
  spv::BuiltIn variable;
  const char* function;
  unsigned bits;  ///< Of the function's result, or of each component of a mask.
};

constexpr std::array kBuiltinVariables = std::to_array<BuiltinVariable>({
    {spv::BuiltInGlobalInvocationId, "get_global_id", 64},
    {spv::BuiltInLocalInvocationId, "get_local_id", 64},
    {spv::BuiltInWorkgroupId, "get_group_id", 64},
    {spv::BuiltInGlobalSize, "get_global_size", 64},
    {spv::BuiltInWorkgroupSize, "get_local_size", 64},
    {spv::BuiltInEnqueuedWorkgroupSize, "get_enqueued_local_size", 64},
    {spv::BuiltInNumWorkgroups, "get_num_groups", 64},
    {spv::BuiltInGlobalOffset, "get_global_offset", 64},
    {spv::BuiltInGlobalLinearId, "get_global_linear_id", 64},
    {spv::BuiltInLocalInvocationIndex, "get_local_linear_id", 64},
    {spv::BuiltInWorkDim, "get_work_dim", 32},
    {spv::BuiltInSubgroupSize, "get_sub_group_size", 32},
    {spv::BuiltInSubgroupMaxSize, "get_max_sub_group_size", 32},
    {spv::BuiltInNumSubgroups, "get_num_sub_groups", 32},
    {spv::BuiltInNumEnqueuedSubgroups, "get_enqueued_num_sub_groups", 32},
    {spv::BuiltInSubgroupId, "get_sub_group_id", 32},
    {spv::BuiltInSubgroupLocalInvocationId, "get_sub_group_local_id", 32},
    {spv::BuiltInSubgroupEqMask, "get_sub_group_eq_mask", 32},
    {spv::BuiltInSubgroupGeMask, "get_sub_group_ge_mask", 32},
    {spv::BuiltInSubgroupGtMask, "get_sub_group_gt_mask", 32},
    {spv::BuiltInSubgroupLeMask, "get_sub_group_le_mask", 32},
    {spv::BuiltInSubgroupLtMask, "get_sub_group_lt_mask", 32},
});

llvm::Value* read_builtin_variable(Translator& t, const BuiltinVariable& builtin, llvm::Type* type) {
  t.require(type->isIntOrIntVectorTy(), "uses a built-in variable of the wrong type");
  llvm::Type* integer = t.getIntNTy(builtin.bits);
  if (Translator::width(type) != 3) {
    return t.CreateZExtOrTrunc(t.call_builtin(builtin.function, type->getWithNewType(integer)), type);
  }
  return t.from_components(type, [&](unsigned dimension) {
    llvm::Value* value = t.call_builtin(builtin.function, integer, t.number(t.getInt32(dimension), Sign::kUnsigned));
    return t.CreateZExtOrTrunc(value, type->getScalarType());
  });
}

std::string argument_type_name(Translator& t, Id id) {
  const Instruction& type = t.binary.definition(id);
  switch (type.opcode) {
    case spv::OpTypePointer: {
      // A pointer's own name is enough for a pointer to pointers, which may form a cycle.
      const bool to_pointer = t.binary.definition(type[1]).opcode == spv::OpTypePointer;
      return (to_pointer ? "void*" : argument_type_name(t, type[1])) + "*";
    }
    case spv::OpTypeVoid: return "void";
    case spv::OpTypeImage: return image_name(type) + "_t";
    case spv::OpTypeSampler: return "sampler_t";
    case spv::OpTypeQueue: return "queue_t";
    case spv::OpTypePipe: return "pipe";
    case spv::OpTypeStruct: {
      const std::string name = t.binary.name(id);
      return "struct " + name.substr(name.find('.') + 1);
    }
    default: return type_name(t.type(id), Sign::kSigned);
  }
}

const char* access_name(const Instruction& type) {
  constexpr std::array kNames = {"read_only", "write_only", "read_write"};
  if (type.opcode == spv::OpTypePipe) return kNames.at(type[0]);
  if (type.opcode == spv::OpTypeImage) return kNames.at(type.size() > 7 ? type[7] : 0);
  return "none";
}

bool is_restrict(const Binary& binary, Id parameter) {
  return binary.decoration(parameter, spv::DecorationRestrict) != nullptr ||
         binary.has_parameter_attribute(parameter, spv::FunctionParameterAttributeNoAlias);
}

std::string qualifiers(const Binary& binary, const Instruction& parameter) {
  const Instruction& type = binary.definition(parameter.type);
  if (type.opcode == spv::OpTypePipe) return "pipe";
  if (type.opcode != spv::OpTypePointer || type[0] == spv::StorageClassFunction) return "";
  const bool is_const = type[0] == spv::StorageClassUniformConstant ||
                        binary.has_parameter_attribute(parameter.id, spv::FunctionParameterAttributeNoWrite);
  const bool is_volatile = binary.decoration(parameter.id, spv::DecorationVolatile) != nullptr;
  return std::string(is_const ? "const " : "") + (is_restrict(binary, parameter.id) ? "restrict " : "") +
         (is_volatile ? "volatile" : "");
}

void describe_arguments(Translator& t, llvm::Function& kernel, llvm::ArrayRef<const Instruction*> parameters) {
  const auto describe = [&](const char* kind, llvm::function_ref<std::string(const Instruction&)> text) {
    llvm::SmallVector<llvm::Metadata*> texts;
    for (const Instruction* parameter : parameters)
      texts.push_back(llvm::MDString::get(t.getContext(), text(*parameter)));
    kernel.setMetadata(kind, llvm::MDNode::get(t.getContext(), texts));
  };
  const auto type_text = [&](const Instruction& parameter) {
    const bool is_copied = t.binary.has_parameter_attribute(parameter.id, spv::FunctionParameterAttributeByVal);
    return argument_type_name(t, is_copied ? t.binary.definition(parameter.type)[1] : parameter.type);
  };
  describe("kernel_arg_type", type_text);
  describe("kernel_arg_base_type", type_text);
  describe("kernel_arg_name", [&](const Instruction& parameter) { return t.binary.name(parameter.id); });
  describe("kernel_arg_type_qual", [&](const Instruction& parameter) { return qualifiers(t.binary, parameter); });
  describe("kernel_arg_access_qual",
           [&](const Instruction& parameter) { return access_name(t.binary.definition(parameter.type)); });
}

const char* metadata_for_mode(std::uint32_t mode) {
  switch (mode) {
    case spv::ExecutionModeLocalSize:
    case spv::ExecutionModeLocalSizeId: return "reqd_work_group_size";
    case spv::ExecutionModeSubgroupSize: return "intel_reqd_sub_group_size";
    case spv::ExecutionModeSubgroupsPerWorkgroup:
    case spv::ExecutionModeSubgroupsPerWorkgroupId: return "required_num_sub_groups";
    default: return nullptr;
  }
}

void read_execution_mode(Translator& t, llvm::Function& kernel, const Instruction& in) {
  t.current = &in;
  const char* kind = metadata_for_mode(in[1]);
  if (kind == nullptr) return;
  llvm::SmallVector<llvm::Metadata*> values;
  for (const std::uint32_t word : in.operands.subspan(2)) {
    const std::uint32_t value = in.opcode == spv::OpExecutionModeId ? t.constant(word) : word;
    values.push_back(llvm::ConstantAsMetadata::get(t.getInt32(value)));
  }
  kernel.setMetadata(kind, llvm::MDNode::get(t.getContext(), values));
}

/// With the function's parameters, but that structures always arrive `byval`.
llvm::Function* declare_kernel(Translator& t, const llvm::Function& function, const std::string& name) {
  const auto types = llvm::map_to_vector(function.getFunctionType()->params(), [&](llvm::Type* type) -> llvm::Type* {
    return type->isAggregateType() ? t.getPtrTy() : type;
  });
  llvm::Function* kernel = llvm::Function::Create(llvm::FunctionType::get(t.getVoidTy(), types, false),
                                                  llvm::GlobalValue::ExternalLinkage, name, t.module);
  kernel->setAttributes(function.getAttributes());
  kernel->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
  kernel->addFnAttr(compiler::kFromSpirv);
  return kernel;
}

}  // namespace

// Older translators put them in constant memory, and their modules are still shipped.
bool is_builtin_variable(const Translator& t, const Instruction& variable) {
  return variable[0] == spv::StorageClassInput || (variable[0] == spv::StorageClassUniformConstant &&
                                                   t.binary.decoration(variable.id, spv::DecorationBuiltIn) != nullptr);
}

llvm::Value* copy_builtin_variable(Translator& t, const Instruction& variable) {
  const Instruction* decoration = t.binary.decoration(variable.id, spv::DecorationBuiltIn);
  const auto* builtin = llvm::find_if(kBuiltinVariables, [&](const BuiltinVariable& known) {
    return decoration != nullptr && known.variable == (*decoration)[2];
  });
  if (builtin == kBuiltinVariables.end()) variable.refuse("is not a built-in variable of OpenCL");

  const llvm::IRBuilderBase::InsertPointGuard guard(t);
  llvm::AllocaInst* copy = t.create_variable(t.pointee(variable.id));
  t.SetInsertPoint(copy->getParent(), copy->getParent()->getFirstNonPHIOrDbgOrAlloca());
  t.CreateStore(read_builtin_variable(t, *builtin, copy->getAllocatedType()), copy);
  return t.CreateAddrSpaceCast(copy, t.type(variable.type));
}

void translate_entry_point(Translator& t, const Instruction& entry_point) {
  t.current = &entry_point;
  const std::string name = entry_point.text(2);
  t.require(entry_point[0] == spv::ExecutionModelKernel, "is not for a kernel");
  t.require(!name.empty() && !name.starts_with("llvm.") && !is_block(name) && t.module.getNamedValue(name) == nullptr,
            "has a name that is reserved or taken");
  const auto* function = llvm::dyn_cast<llvm::Function>(t.value(entry_point[1]));
  t.require(function != nullptr);

  llvm::Function* kernel = declare_kernel(t, *function, name);
  t.SetInsertPoint(llvm::BasicBlock::Create(t.getContext(), "", kernel));
  const std::vector<const Instruction*> parameters = parameters_of(t.binary, t.binary.definition(entry_point[1]));
  llvm::SmallVector<llvm::Value*> arguments;
  for (const auto [parameter, argument] : llvm::zip(parameters, kernel->args())) {
    llvm::Type* type = t.type(parameter->type);
    if (type->isAggregateType()) argument.addAttr(llvm::Attribute::getWithByValType(t.getContext(), type));
    if (type->isPointerTy() && is_restrict(t.binary, parameter->id)) argument.addAttr(llvm::Attribute::NoAlias);
    arguments.push_back(type->isAggregateType() ? t.CreateLoad(type, &argument) : static_cast<llvm::Value*>(&argument));
  }
  call_function(t, entry_point[1], arguments);
  t.CreateRetVoid();

  describe_arguments(t, *kernel, parameters);
  for (const Instruction& in : t.binary.instructions()) {
    if (in.opcode == spv::OpFunction) break;
    const bool is_mode = in.opcode == spv::OpExecutionMode || in.opcode == spv::OpExecutionModeId;
    if (is_mode && in[0] == entry_point[1]) read_execution_mode(t, *kernel, in);
  }
}

}  // namespace weft::spirv
