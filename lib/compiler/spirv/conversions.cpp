// Conversions, and the instructions that make composites and take them apart.
#include <llvm/Analysis/VectorUtils.h>

#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

struct Conversion {
  spv::Op opcode;
  Sign from;
  Sign to;
  bool saturates = false;
};

constexpr std::array kConversions = std::to_array<Conversion>({
    {spv::OpConvertFToU, Sign::kSigned, Sign::kUnsigned},
    {spv::OpConvertFToS, Sign::kSigned, Sign::kSigned},
    {spv::OpConvertSToF, Sign::kSigned, Sign::kSigned},
    {spv::OpConvertUToF, Sign::kUnsigned, Sign::kSigned},
    {spv::OpUConvert, Sign::kUnsigned, Sign::kUnsigned},
    {spv::OpSConvert, Sign::kSigned, Sign::kSigned},
    {spv::OpFConvert, Sign::kSigned, Sign::kSigned},
    {spv::OpSatConvertSToU, Sign::kSigned, Sign::kUnsigned, true},
    {spv::OpSatConvertUToS, Sign::kUnsigned, Sign::kSigned, true},
});

/// The validator does not check the operations in specialization constants.
llvm::Value* cast(Translator& t, llvm::Instruction::CastOps opcode, llvm::Value* value, llvm::Type* type) {
  t.require(value->getType() == type || llvm::CastInst::castIsValid(opcode, value, type));
  return t.CreateCast(opcode, value, type);
}

llvm::Value* convert(Translator& t, const Instruction& in, const Conversion& conversion) {
  llvm::Value* value = t.operand(0);
  llvm::Type* type = t.result_type();
  t.require(!type_name(type, conversion.to).empty() && !type_name(value->getType(), conversion.from).empty() &&
            Translator::width(type) == Translator::width(value->getType()));
  const bool saturates =
      type->isIntOrIntVectorTy() &&
      (conversion.saturates || t.binary.decoration(in.id, spv::DecorationSaturatedConversion) != nullptr);
  const Instruction* rounding = t.binary.decoration(in.id, spv::DecorationFPRoundingMode);
  if (!saturates && rounding == nullptr) {
    return cast(
        t, llvm::CastInst::getCastOpcode(value, conversion.from == Sign::kSigned, type, conversion.to == Sign::kSigned),
        value, type);
  }
  return t.call_builtin("convert_" + type_name(type, conversion.to) + (saturates ? "_sat" : "") +
                            (rounding != nullptr ? rounding_suffix(t, (*rounding)[2]) : ""),
                        type, t.number(value, conversion.from));
}

llvm::Value* bit_cast(Translator& t) {
  llvm::Value* value = t.operand(0);
  llvm::Type* type = t.result_type();
  if (value->getType()->isPointerTy() && type->isPointerTy()) return t.CreateAddrSpaceCast(value, type);
  if (value->getType()->isPointerTy()) value = t.CreatePtrToInt(value, t.getInt64Ty());
  if (!type->isPointerTy()) return cast(t, llvm::Instruction::BitCast, value, type);
  return t.CreateIntToPtr(cast(t, llvm::Instruction::BitCast, value, t.getInt64Ty()), type);
}

llvm::Value* explicit_cast(Translator& t, const Instruction& in) {
  const AddressSpace space = address_space(t, in[1]);
  const char* name = space == AddressSpace::kGlobal  ? "__to_global"
                     : space == AddressSpace::kLocal ? "__to_local"
                                                     : "__to_private";
  return t.call_symbol(name, t.pointer_type(space), t.pointer_operand(0, AddressSpace::kGeneric));
}

/// The part of a composite at an index, which is checked.
llvm::Value* extract(Translator& t, llvm::Value* composite, std::uint32_t index) {
  llvm::Type* type = composite->getType();
  if (type->isVectorTy()) return t.CreateExtractElement(composite, index);
  t.require(llvm::ExtractValueInst::getIndexedType(type, index) != nullptr);
  return t.CreateExtractValue(composite, index);
}

llvm::Value* insert(Translator& t, llvm::Value* composite, llvm::Value* part, std::span<const std::uint32_t> indices) {
  if (indices.empty()) return part;
  const std::uint32_t index = indices.front();
  llvm::Type* type = composite->getType();
  if (indices.size() > 1) part = insert(t, extract(t, composite, index), part, indices.subspan(1));
  t.require(part->getType() ==
            (type->isVectorTy() ? type->getScalarType() : llvm::ExtractValueInst::getIndexedType(type, index)));
  return type->isVectorTy() ? t.CreateInsertElement(composite, part, index)
                            : t.CreateInsertValue(composite, part, index);
}

/// Vectors that make up a vector are laid end to end.
llvm::Value* construct(Translator& t, const Instruction& in) {
  llvm::Value* result = llvm::PoisonValue::get(t.sized_type(in.type));
  std::uint32_t next = 0;
  for (const Id id : in.operands) {
    llvm::Value* part = t.value(id);
    const bool is_spread = result->getType()->isVectorTy();
    for (unsigned i = 0; i < (is_spread ? Translator::width(part->getType()) : 1); ++i, ++next) {
      result = insert(t, result, is_spread ? t.component(part, i) : part, {&next, 1});
    }
  }
  return result;
}

/// Unlike LLVM's, the two vectors may differ in width.
llvm::Value* shuffle(Translator& t, const Instruction& in) {
  llvm::Value* first = t.operand(0);
  llvm::Value* second = t.operand(1);
  t.require(first->getType()->isVectorTy() && second->getType()->isVectorTy() &&
            first->getType()->getScalarType() == second->getType()->getScalarType() && in.size() > 2);
  const unsigned first_width = Translator::width(first->getType());
  const unsigned second_width = Translator::width(second->getType());
  const unsigned common = std::max(first_width, second_width);
  const auto widen = [&](llvm::Value* vector, unsigned width) {
    return width == common ? vector
                           : t.CreateShuffleVector(vector, llvm::createSequentialMask(0, width, common - width));
  };
  llvm::SmallVector<int> mask;
  for (const std::uint32_t index : in.operands.subspan(2)) {
    // An undefined component may be anything but poison, which would spread to whatever the vector is cast to.
    const unsigned defined = index < first_width + second_width ? index : 0;
    mask.push_back(static_cast<int>(defined < first_width ? defined : defined - first_width + common));
  }
  return t.CreateShuffleVector(widen(first, first_width), widen(second, second_width), mask);
}

/// The two types have the same members, but one may be packed.
llvm::Value* copy_logical(Translator& t, llvm::Value* value, llvm::Type* type) {
  if (value->getType() == type) return value;
  t.require(type->isAggregateType());
  llvm::Value* result = llvm::PoisonValue::get(type);
  for (std::uint32_t i = 0; llvm::Type* member = llvm::ExtractValueInst::getIndexedType(type, i); ++i) {
    result = t.CreateInsertValue(result, copy_logical(t, extract(t, value, i), member), i);
  }
  return result;
}

}  // namespace

llvm::Value* translate_conversion(Translator& t, const Instruction& in) {
  for (const Conversion& conversion : kConversions) {
    if (conversion.opcode == in.opcode) return convert(t, in, conversion);
  }
  switch (in.opcode) {
    case spv::OpConvertPtrToU: return cast(t, llvm::Instruction::PtrToInt, t.operand(0), t.result_type());
    case spv::OpConvertUToPtr: return cast(t, llvm::Instruction::IntToPtr, t.operand(0), t.result_type());
    case spv::OpPtrCastToGeneric:
    case spv::OpGenericCastToPtr:
    case spv::OpBitcast: return bit_cast(t);
    case spv::OpGenericCastToPtrExplicit: return explicit_cast(t, in);
    default: return nullptr;
  }
}

llvm::Value* translate_composite(Translator& t, const Instruction& in) {
  switch (in.opcode) {
    case spv::OpUndef: return llvm::UndefValue::get(t.sized_type(in.type));
    case spv::OpCopyObject: return t.operand(0);
    case spv::OpCopyLogical: return copy_logical(t, t.operand(0), t.result_type());
    case spv::OpVectorExtractDynamic: return t.CreateExtractElement(t.operand(0), t.operand(1));
    case spv::OpVectorInsertDynamic: return t.CreateInsertElement(t.operand(0), t.operand(1), t.operand(2));
    case spv::OpVectorShuffle: return shuffle(t, in);
    case spv::OpCompositeConstruct: return construct(t, in);
    case spv::OpCompositeInsert: {
      llvm::Value* composite = t.operand(1);
      return insert(t, composite, t.operand(0), in.operands.subspan(2));
    }
    case spv::OpCompositeExtract: {
      llvm::Value* part = t.operand(0);
      for (const std::uint32_t index : in.operands.subspan(1)) part = extract(t, part, index);
      return part;
    }
    default: return nullptr;
  }
}

}  // namespace weft::spirv
