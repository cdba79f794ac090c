// Makes each kernel's `KernelInfo` from its parameters, its metadata and the call graph.
#include "lib/compiler/frontend/describe.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/IR/Constants.h>

#include "lib/compiler/common/guard.h"
#include "lib/compiler/common/limits.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/frontend/call_graph.h"
#include "weft/image_abi.h"

namespace weft::compiler {
namespace {

const llvm::Metadata* operand(const llvm::Function& kernel, llvm::StringRef kind, unsigned index) {
  const llvm::MDNode* node = kernel.getMetadata(kind);
  return node != nullptr && index < node->getNumOperands() ? node->getOperand(index).get() : nullptr;
}

llvm::StringRef text(const llvm::Function& kernel, llvm::StringRef kind, unsigned index) {
  const auto* string = llvm::dyn_cast_or_null<llvm::MDString>(operand(kernel, kind, index));
  return string != nullptr ? string->getString() : "";
}

std::uint32_t number(const llvm::Function& kernel, llvm::StringRef kind, unsigned index) {
  const auto* value = llvm::mdconst::dyn_extract_or_null<llvm::ConstantInt>(operand(kernel, kind, index));
  return value != nullptr ? value->getLimitedValue(UINT32_MAX) : 0;
}

/// Clang spells float4 as "float __attribute__((ext_vector_type(4)))" once typedefs are resolved.
std::string base_type_name(llvm::StringRef name) {
  const auto [element, rest] = name.split(" __attribute__((ext_vector_type(");
  const auto [width, pointer] = rest.split(")))");
  return (element + width + pointer).str();
}

ArgumentKind kind_of(const llvm::Argument& parameter, llvm::StringRef base_type, bool is_pipe) {
  if (!parameter.getType()->isPointerTy() || parameter.hasByValAttr()) return ArgumentKind::kValue;
  if (is_pipe) return ArgumentKind::kPipe;
  if (base_type == "sampler_t") return ArgumentKind::kSampler;
  if (base_type == "queue_t") return ArgumentKind::kQueue;
  if (base_type.starts_with("image") && base_type.ends_with("_t")) return ArgumentKind::kImage;
  return space_of(parameter) == AddressSpace::kLocal ? ArgumentKind::kLocal : ArgumentKind::kBuffer;
}

/// All but its offset.
ArgumentInfo describe_argument(const llvm::Argument& parameter) {
  const llvm::Function& kernel = *parameter.getParent();
  const unsigned index = parameter.getArgNo();
  const llvm::StringRef qualifiers = text(kernel, "kernel_arg_type_qual", index);

  ArgumentInfo argument;
  argument.name = text(kernel, "kernel_arg_name", index);
  argument.type_name = text(kernel, "kernel_arg_type", index);
  argument.base_type = base_type_name(text(kernel, "kernel_arg_base_type", index));
  argument.kind = kind_of(parameter, argument.base_type, qualifiers.contains("pipe"));
  argument.is_const = qualifiers.contains("const");
  argument.is_restrict = qualifiers.contains("restrict");
  argument.is_volatile = qualifiers.contains("volatile");
  argument.access = llvm::StringSwitch<Access>(text(kernel, "kernel_arg_access_qual", index))
                        .Case("read_only", Access::kReadOnly)
                        .Case("write_only", Access::kWriteOnly)
                        .Case("read_write", Access::kReadWrite)
                        .Default(Access::kNone);
  const bool is_private = argument.kind == ArgumentKind::kValue || argument.kind == ArgumentKind::kSampler ||
                          argument.kind == ArgumentKind::kQueue;
  argument.address_space = is_private ? AddressSpace::kPrivate : space_of(parameter);
  return argument;
}

void lay_out_arguments(const llvm::Function& kernel, KernelInfo& info) {
  std::uint64_t end = 0;
  for (const llvm::Argument& parameter : kernel.args()) {
    ArgumentInfo argument = describe_argument(parameter);
    llvm::Type* type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    llvm::Align alignment = kernel.getDataLayout().getABITypeAlign(type);
    if (parameter.hasByValAttr()) alignment = std::max(alignment, parameter.getParamAlign().valueOrOne());

    const std::uint64_t offset = llvm::alignTo(end, std::min(alignment, llvm::Align(kScratchAlignment)));
    const std::uint64_t size = argument.kind == ArgumentKind::kImage ? sizeof(WeftImage) : checked_size(type, kernel);
    end = offset + size;
    if (end > kMaxArgumentBytes) {
      throw Refusal("the arguments of kernel '" + info.name + "' take more than " + std::to_string(kMaxArgumentBytes) +
                    " bytes");
    }
    argument.offset = offset;
    argument.size = size;
    info.observes_groups |= argument.kind == ArgumentKind::kLocal;
    info.arguments.push_back(std::move(argument));
  }
  info.argument_bytes = end;
}

std::string type_hint(const llvm::Function& kernel) {
  const auto* hint = llvm::dyn_cast_or_null<llvm::ValueAsMetadata>(operand(kernel, "vec_type_hint", 0));
  if (hint == nullptr) return "";
  const llvm::Type* type = hint->getType();
  const unsigned bits = type->getScalarSizeInBits();
  std::string name;
  if (type->isFPOrFPVectorTy()) {
    name = bits == 16 ? "half" : bits == 32 ? "float" : "double";
  } else {
    name = number(kernel, "vec_type_hint", 1) != 0 ? "" : "u";
    name += bits == 8 ? "char" : bits == 16 ? "short" : bits == 32 ? "int" : "long";
  }
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? name + std::to_string(vector->getNumElements()) : name;
}

std::string attributes_of(const llvm::Function& kernel) {
  std::vector<std::string> attributes;
  if (const std::string hint = type_hint(kernel); !hint.empty()) attributes.push_back("vec_type_hint(" + hint + ")");
  for (const char* name : {"work_group_size_hint", "reqd_work_group_size", "intel_reqd_sub_group_size"}) {
    std::vector<std::string> values;
    for (unsigned i = 0; operand(kernel, name, i) != nullptr; ++i) {
      values.push_back(std::to_string(number(kernel, name, i)));
    }
    if (!values.empty()) attributes.push_back(std::string(name) + "(" + llvm::join(values, ",") + ")");
  }
  return llvm::join(attributes, " ");
}

std::uint64_t local_bytes(const llvm::Function& kernel, const FunctionNeeds& needs) {
  std::uint64_t bytes = 0;
  if (needs.local_variables.empty()) return bytes;
  for (const llvm::GlobalVariable& variable : kernel.getParent()->globals()) {
    if (!needs.local_variables.contains(&variable)) continue;
    bytes = llvm::alignTo(bytes, variable.getAlign().valueOrOne()) + checked_size(variable.getValueType(), variable);
  }
  return bytes;
}

KernelInfo describe_kernel(const llvm::Function& kernel, const FunctionNeeds& needs) {
  KernelInfo info;
  info.name = kernel.getName();
  info.has_argument_names = kernel.hasFnAttribute(kHasArgumentInfo);
  if (!kernel.hasFnAttribute(kFromSpirv)) info.attributes = attributes_of(kernel);
  for (unsigned i = 0; i < 3; ++i) info.required_group_size[i] = number(kernel, "reqd_work_group_size", i);
  info.required_sub_groups = number(kernel, "required_num_sub_groups", 0);
  info.required_sub_group_size = number(kernel, "intel_reqd_sub_group_size", 0);
  if (info.required_sub_group_size != 0 &&
      (!llvm::isPowerOf2_32(info.required_sub_group_size) || info.required_sub_group_size > 64)) {
    throw Refusal("kernel '" + info.name + "' requires a sub-group size that is not a power of two up to 64");
  }
  info.needs_uniform_groups = kernel.getFnAttribute(kUniformGroups).getValueAsString() == "true";
  info.local_bytes = local_bytes(kernel, needs);
  info.private_bytes = needs.private_bytes;
  info.observes_groups = needs.observes_groups || needs.uses_sub_groups || !needs.local_variables.empty();
  // A work-item may wait for another of its group.
  info.observes_groups |= needs.polls && needs.loops;
  info.uses_sub_groups = needs.uses_sub_groups;
  info.uses_printf = needs.uses_printf;
  info.uses_device_enqueue = needs.uses_device_enqueue;
  info.flushes_denormals = kernel.hasFnAttribute(kFlushesDenormals);
  lay_out_arguments(kernel, info);
  return info;
}

}  // namespace

void describe(const llvm::Module& executable, Module& description) {
  const CallGraph graph(executable);
  for (const llvm::Function& function : executable) {
    if (is_kernel(function)) description.kernels.push_back(describe_kernel(function, graph.needs(function)));
  }
  for (const llvm::GlobalVariable& variable : executable.globals()) {
    if (space_of(variable) != AddressSpace::kGlobal || variable.getName().starts_with("llvm.")) continue;
    description.variable_bytes += std::max<std::uint64_t>(1, checked_size(variable.getValueType(), variable));
  }
}

}  // namespace weft::compiler
