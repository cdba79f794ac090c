#include "lib/compiler/workgroup/item.h"

#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/transform/transforms.h"
#include "weft/kernel_abi.h"
#include "weft/lane_operation.h"

namespace weft::compiler {
using namespace llvm;

namespace {

void mark_invariant(LoadInst& load) {
  load.setMetadata(LLVMContext::MD_invariant_load, MDNode::get(load.getContext(), {}));
}

void set_range(Argument& parameter, std::uint64_t first, std::uint64_t end) {
  const unsigned bits = parameter.getType()->getIntegerBitWidth();
  parameter.addAttr(
      Attribute::get(parameter.getContext(), Attribute::Range, ConstantRange(APInt(bits, first), APInt(bits, end))));
}

void describe_parameters(Function& item, const KernelInfo& kernel, const Variant& variant) {
  item.addDereferenceableParamAttr(kArguments, std::max(1U, kernel.argument_bytes));
  item.addParamAttr(kArguments, Attribute::getWithAlignment(item.getContext(), Align(kScratchAlignment)));
  item.addDereferenceableParamAttr(kLaunch, sizeof(WeftLaunch));
  item.addParamAttr(kLaunch, Attribute::getWithAlignment(item.getContext(), Align(alignof(WeftLaunch))));

  const Geometry geometry(kernel, variant);
  constexpr std::uint64_t kAnyTile = 1024;
  const std::uint64_t largest = kernel.observes_groups && !variant.single_item_groups ? kMaxGroupSize : kSmallLimit;
  for (unsigned d = 0; d < 3; ++d) {
    const std::uint32_t extent = geometry.extent(d);
    set_range(*item.getArg(kLocalSize + d), 1, largest + 1);
    set_range(*item.getArg(kLocalId + d), 0, extent != 0 ? extent : largest);
    mark_id(*item.getArg(kLocalId + d), d, kAnyTile);
    if (!geometry.flattened) mark_id(*item.getArg(kGlobalId + d), d, variant.zero_offset ? std::max(1U, extent) : 1);
    if (!variant.small_ids) continue;
    const std::uint64_t ids = variant.zero_offset && variant.global_size[d] != 0 ? variant.global_size[d] : kSmallLimit;
    set_range(*item.getArg(kGlobalId + d), 0, ids);
    set_range(*item.getArg(kGroupId + d), 0, divideCeil(ids, std::max(1U, geometry.group_size[d])));
  }
}

Value* load_argument(IRBuilderBase& builder, const Argument& parameter, const ArgumentInfo& info) {
  Function& item = *builder.GetInsertBlock()->getParent();
  Value* slot = builder.CreateInBoundsPtrAdd(item.getArg(kArguments), builder.getInt64(info.offset));
  const auto load = [&](Type* type) {
    return builder.CreateAlignedLoad(type, slot, commonAlignment(Align(kScratchAlignment), info.offset));
  };
  Type* type = parameter.getType();
  if (parameter.hasByValAttr() || info.kind == ArgumentKind::kImage) return builder.CreateAddrSpaceCast(slot, type);
  if (info.kind == ArgumentKind::kLocal) {
    return builder.CreateInBoundsPtrAdd(item.getArg(kScratch), load(builder.getInt64Ty()));
  }
  if (info.kind == ArgumentKind::kSampler) return builder.CreateIntToPtr(load(builder.getInt64Ty()), type);
  return load(type);
}

/// The dimension of the launch's array at `array` that the field at `offset` is for.
std::optional<unsigned> dimension_in(std::size_t array, std::uint64_t offset) {
  if (offset < array || offset >= array + 3 * sizeof(WeftU64)) return std::nullopt;
  return (offset - array) / sizeof(WeftU64);
}

/// Zero if it is not known.
std::uint64_t known_size(std::uint64_t offset, const Variant& variant) {
  if (const auto d = dimension_in(offsetof(WeftLaunch, global_size), offset)) return variant.global_size[*d];
  if (const auto d = dimension_in(offsetof(WeftLaunch, group_size), offset)) return variant.group_size[*d];
  const auto d = dimension_in(offsetof(WeftLaunch, group_count), offset);
  return d && variant.group_size[*d] != 0 ? variant.global_size[*d] / variant.group_size[*d] : 0;
}

Value* known_argument(const LoadInst& load, std::uint64_t offset, const Variant& variant) {
  for (const KnownBytes& known : variant.known_arguments) {
    if (known.offset == offset && load.getType()->isIntegerTy(8 * known.size)) {
      return ConstantInt::get(load.getType(), known.value, false, true);
    }
  }
  return nullptr;
}

Value* fold_load(LoadInst& load, const Variant& variant) {
  Function& item = *load.getFunction();
  IRBuilder<> builder(&load);
  if (const auto offset = offset_from(load.getPointerOperand(), *item.getArg(kLaunch));
      offset && load.getType()->isIntegerTy(64)) {
    return launch_field(builder, item.getArg(kLaunch), *offset, variant);
  }
  const auto offset = offset_from(load.getPointerOperand(), *item.getArg(kArguments));
  if (!offset) return nullptr;
  load.setOperand(0, builder.CreateInBoundsPtrAdd(item.getArg(kArguments), builder.getInt64(*offset)));
  mark_invariant(load);
  return known_argument(load, *offset, variant);
}

void replace_all(Function& function, Primitive primitive, function_ref<Value*(IRBuilderBase&, CallInst&)> make) {
  for (CallInst* call : find_primitives(function, primitive)) {
    IRBuilder<> builder(call);
    replace_and_erase(*call, make(builder, *call));
  }
}

void replace_by_dimension(Function& item, Primitive primitive, function_ref<Value*(IRBuilderBase&, unsigned)> make) {
  replace_all(item, primitive, [&](IRBuilderBase& builder, CallInst& call) {
    const auto value = [&](unsigned d) { return builder.CreateZExt(make(builder, d), call.getType()); };
    Value* dimension = call.getArgOperand(0);
    if (isa<ConstantInt>(dimension)) return value(std::min<std::uint64_t>(2, constant_operand(call, 0)));
    Value* result = value(2);
    for (const unsigned d : {1U, 0U}) {
      result = builder.CreateSelect(builder.CreateICmpEQ(dimension, builder.getInt32(d)), value(d), result);
    }
    return result;
  });
}

Argument* parameter(IRBuilderBase& builder, unsigned index) {
  return builder.GetInsertBlock()->getParent()->getArg(index);
}

}  // namespace

Geometry::Geometry(const KernelInfo& kernel, const Variant& variant)
    : group_size(variant.group_size),
      flattened(kernel.uses_sub_groups && variant.sub_group_size > 1 && (group_size[1] != 1 || group_size[2] != 1) &&
                (group_size[0] == 0 || group_size[0] % variant.sub_group_size != 0)) {}

Value* Geometry::local_size(IRBuilderBase& builder, unsigned dimension) const {
  if (group_size[dimension] != 0) return builder.getInt32(group_size[dimension]);
  return parameter(builder, kLocalSize + dimension);
}

Value* Geometry::local_id(IRBuilderBase& builder, unsigned dimension) const {
  if (group_size[dimension] == 1) return builder.getInt32(0);
  if (!flattened) return parameter(builder, kLocalId + dimension);
  Value* id = parameter(builder, kLocalId);
  for (unsigned d = 0; d < dimension; ++d) id = builder.CreateUDiv(id, local_size(builder, d));
  return builder.CreateURem(id, local_size(builder, dimension));
}

Value* Geometry::linear_id(IRBuilderBase& builder) const {
  if (flattened) return parameter(builder, kLocalId);
  Value* id = local_id(builder, 2);
  for (const unsigned d : {1U, 0U}) {
    id = builder.CreateNSWAdd(builder.CreateNSWMul(id, local_size(builder, d)), local_id(builder, d));
  }
  return id;
}

Function& create_item_function(Function& body, const KernelInfo& kernel, const Variant& variant) {
  IRBuilder<> builder(body.getContext());
  SmallVector<Type*> types(kGroupId, builder.getPtrTy());
  types[kScratch] = builder.getPtrTy(static_cast<unsigned>(AddressSpace::kLocal));
  types.append(3, builder.getInt64Ty());
  types.append(6, builder.getInt32Ty());
  types.append(3, variant.small_ids ? builder.getInt32Ty() : builder.getInt64Ty());
  Function& item = *Function::Create(FunctionType::get(builder.getInt32Ty(), types, false), Function::InternalLinkage,
                                     "weft.item", body.getParent());
  describe_parameters(item, kernel, variant);

  builder.SetInsertPoint(BasicBlock::Create(body.getContext(), "", &item));
  SmallVector<Value*> arguments;
  for (const auto [parameter, info] : zip_equal(body.args(), kernel.arguments)) {
    arguments.push_back(load_argument(builder, parameter, info));
  }
  builder.CreateCall(&body, arguments);
  builder.CreateRet(builder.getInt32(kDone));
  return item;
}

Value* launch_field(IRBuilderBase& builder, Value* launch, std::size_t offset, const Variant& variant) {
  const bool is_offset = dimension_in(offsetof(WeftLaunch, global_offset), offset).has_value();
  if (is_offset && variant.zero_offset) return builder.getInt64(0);
  if (const std::uint64_t size = known_size(offset, variant)) return builder.getInt64(size);
  LoadInst* load =
      builder.CreateLoad(builder.getInt64Ty(), builder.CreateInBoundsPtrAdd(launch, builder.getInt64(offset)));
  mark_invariant(*load);
  if (variant.small_ids && offset < offsetof(WeftLaunch, local_bytes)) {
    load->setMetadata(
        LLVMContext::MD_range,
        MDBuilder(builder.getContext()).createRange(APInt(64, is_offset ? 0 : 1), APInt(64, kSmallLimit + 1)));
  }
  return load;
}

void fold_machine_queries(Function& function, const Machine& machine) {
  replace_all(function, Primitive::kHasFma, [&](IRBuilderBase&, CallInst& call) {
    return ConstantInt::get(call.getType(), machine.has_fma() ? 1 : 0);
  });
}

void fold_known_values(Function& item, const Variant& variant, const Machine& machine) {
  fold_machine_queries(item, machine);
  replace_all(item, Primitive::kSubGroupSize,
              [&](IRBuilderBase& builder, CallInst&) { return builder.getInt32(variant.sub_group_size); });
  if (!variant.single_item_groups) {
    replace_all(item, Primitive::kLaunch, [&](IRBuilderBase& builder, CallInst& call) {
      return builder.CreateAddrSpaceCast(item.getArg(kLaunch), call.getType());
    });
  }

  SmallVector<WeakVH> loads;
  for (Instruction& instruction : instructions(item)) {
    if (isa<LoadInst>(instruction) && !instruction.hasMetadata(LLVMContext::MD_invariant_load)) {
      loads.emplace_back(&instruction);
    }
  }
  for (Value* load : loads) {
    if (load == nullptr) continue;
    auto* instruction = cast<LoadInst>(load);
    if (Value* known = fold_load(*instruction, variant)) replaceAndRecursivelySimplify(instruction, known);
  }
}

void lower_ids(Function& item, const Geometry& geometry) {
  replace_by_dimension(item, Primitive::kLocalId,
                       [&](IRBuilderBase& builder, unsigned d) { return geometry.local_id(builder, d); });
  replace_by_dimension(item, Primitive::kLocalSize,
                       [&](IRBuilderBase& builder, unsigned d) { return geometry.local_size(builder, d); });
  replace_by_dimension(item, Primitive::kGroupId,
                       [&](IRBuilderBase&, unsigned d) { return item.getArg(kGroupId + d); });
  replace_by_dimension(item, Primitive::kGlobalId, [&](IRBuilderBase& builder, unsigned d) {
    Value* id = item.getArg(kGlobalId + d);
    return geometry.flattened ? builder.CreateAdd(id, builder.CreateZExt(geometry.local_id(builder, d), id->getType()))
                              : id;
  });
  replace_all(item, Primitive::kLocalLinearId, [&](IRBuilderBase& builder, CallInst& call) {
    return builder.CreateZExt(geometry.linear_id(builder), call.getType());
  });
}

void lower_single_item_groups(Function& item, const Variant& variant) {
  const auto field = [&](IRBuilderBase& builder, std::size_t offset) {
    return launch_field(builder, item.getArg(kLaunch), offset, variant);
  };
  const auto private_bytes = [&](IRBuilderBase& builder, std::uint64_t bytes, CallInst& call) {
    AllocaInst* object = IRBuilder<>(&item.front().front()).CreateAlloca(ArrayType::get(builder.getInt8Ty(), bytes));
    object->setAlignment(Align(kScratchAlignment));
    return builder.CreateAddrSpaceCast(object, call.getType());
  };
  for (const Primitive id : {Primitive::kLocalId, Primitive::kLocalLinearId}) {
    replace_all(item, id, [](IRBuilderBase& builder, CallInst&) { return builder.getInt64(0); });
  }
  replace_all(item, Primitive::kLocalSize, [](IRBuilderBase& builder, CallInst&) { return builder.getInt64(1); });
  replace_by_dimension(item, Primitive::kGroupId, [&](IRBuilderBase& builder, unsigned d) {
    Value* id = builder.CreateZExt(item.getArg(kGlobalId + d), builder.getInt64Ty());
    return builder.CreateSub(id, field(builder, offsetof(WeftLaunch, global_offset) + d * sizeof(WeftU64)));
  });
  for (CallInst* barrier : find_primitives(item, Primitive::kBarrier)) barrier->eraseFromParent();

  // The built-ins read a copy of the launch's constants that has the application's groups.
  replace_all(item, Primitive::kLaunch, [&](IRBuilderBase& builder, CallInst& call) {
    Value* copy = private_bytes(builder, sizeof(WeftLaunch), call);
    for (std::size_t offset = 0; offset < sizeof(WeftLaunch); offset += sizeof(WeftU64)) {
      const auto counted = dimension_in(offsetof(WeftLaunch, group_count), offset);
      Value* value =
          dimension_in(offsetof(WeftLaunch, group_size), offset)
              ? builder.getInt64(1)
              : field(builder, counted ? offsetof(WeftLaunch, global_size) + *counted * sizeof(WeftU64) : offset);
      builder.CreateStore(value, builder.CreateInBoundsPtrAdd(copy, builder.getInt64(offset)));
    }
    return copy;
  });
  Value* buffer = nullptr;
  replace_all(item, Primitive::kGroupBuffer, [&](IRBuilderBase&, CallInst& call) {
    IRBuilder<> builder(&*item.front().getFirstNonPHIOrDbgOrAlloca());
    return buffer = buffer != nullptr ? buffer : private_bytes(builder, group_buffer_bytes(1), call);
  });
}

void lower_single_lane_operations(Function& item) {
  replace_all(item, Primitive::kBallot, [](IRBuilderBase& builder, CallInst& call) {
    return builder.CreateZExt(call.getArgOperand(0), call.getType());
  });
  replace_all(item, Primitive::kShuffle, [](IRBuilderBase&, CallInst& call) { return call.getArgOperand(0); });
  replace_all(item, Primitive::kCombine, [](IRBuilderBase&, CallInst& call) -> Value* {
    if (constant_operand(call, 2) != WEFT_SCAN_EXCLUSIVE) return call.getArgOperand(0);
    return lane_identity(constant_operand(call, 1), call.getType());
  });
}

}  // namespace weft::compiler
