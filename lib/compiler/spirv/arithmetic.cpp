// Arithmetic, bit, relational and logical instructions.
#include <array>

#include "lib/compiler/spirv/translator.h"

namespace weft::spirv {
namespace {

using llvm::CmpInst;
using Operator = llvm::Instruction;

template <typename T>
struct Row {
  spv::Op opcode;
  T meaning;
};

constexpr std::array kBinary = std::to_array<Row<Operator::BinaryOps>>({
    {spv::OpIAdd, Operator::Add},
    {spv::OpISub, Operator::Sub},
    {spv::OpIMul, Operator::Mul},
    {spv::OpUDiv, Operator::UDiv},
    {spv::OpSDiv, Operator::SDiv},
    {spv::OpUMod, Operator::URem},
    {spv::OpSRem, Operator::SRem},
    {spv::OpFAdd, Operator::FAdd},
    {spv::OpFSub, Operator::FSub},
    {spv::OpFMul, Operator::FMul},
    {spv::OpFDiv, Operator::FDiv},
    {spv::OpShiftLeftLogical, Operator::Shl},
    {spv::OpShiftRightLogical, Operator::LShr},
    {spv::OpShiftRightArithmetic, Operator::AShr},
    {spv::OpBitwiseAnd, Operator::And},
    {spv::OpBitwiseOr, Operator::Or},
    {spv::OpBitwiseXor, Operator::Xor},
    {spv::OpLogicalAnd, Operator::And},
    {spv::OpLogicalOr, Operator::Or},
});

constexpr std::array kComparisons = std::to_array<Row<CmpInst::Predicate>>({
    {spv::OpIEqual, CmpInst::ICMP_EQ},
    {spv::OpINotEqual, CmpInst::ICMP_NE},
    {spv::OpLogicalEqual, CmpInst::ICMP_EQ},
    {spv::OpLogicalNotEqual, CmpInst::ICMP_NE},
    {spv::OpPtrEqual, CmpInst::ICMP_EQ},
    {spv::OpPtrNotEqual, CmpInst::ICMP_NE},
    {spv::OpUGreaterThan, CmpInst::ICMP_UGT},
    {spv::OpSGreaterThan, CmpInst::ICMP_SGT},
    {spv::OpUGreaterThanEqual, CmpInst::ICMP_UGE},
    {spv::OpSGreaterThanEqual, CmpInst::ICMP_SGE},
    {spv::OpULessThan, CmpInst::ICMP_ULT},
    {spv::OpSLessThan, CmpInst::ICMP_SLT},
    {spv::OpULessThanEqual, CmpInst::ICMP_ULE},
    {spv::OpSLessThanEqual, CmpInst::ICMP_SLE},
    {spv::OpFOrdEqual, CmpInst::FCMP_OEQ},
    {spv::OpFUnordEqual, CmpInst::FCMP_UEQ},
    {spv::OpFOrdNotEqual, CmpInst::FCMP_ONE},
    {spv::OpFUnordNotEqual, CmpInst::FCMP_UNE},
    {spv::OpFOrdLessThan, CmpInst::FCMP_OLT},
    {spv::OpFUnordLessThan, CmpInst::FCMP_ULT},
    {spv::OpFOrdGreaterThan, CmpInst::FCMP_OGT},
    {spv::OpFUnordGreaterThan, CmpInst::FCMP_UGT},
    {spv::OpFOrdLessThanEqual, CmpInst::FCMP_OLE},
    {spv::OpFUnordLessThanEqual, CmpInst::FCMP_ULE},
    {spv::OpFOrdGreaterThanEqual, CmpInst::FCMP_OGE},
    {spv::OpFUnordGreaterThanEqual, CmpInst::FCMP_UGE},
    {spv::OpLessOrGreater, CmpInst::FCMP_ONE},
    {spv::OpOrdered, CmpInst::FCMP_ORD},
    {spv::OpUnordered, CmpInst::FCMP_UNO},
});

constexpr std::array kClassifications = std::to_array<Row<const char*>>({
    {spv::OpIsNan, "isnan"},
    {spv::OpIsInf, "isinf"},
    {spv::OpIsFinite, "isfinite"},
    {spv::OpIsNormal, "isnormal"},
    {spv::OpSignBitSet, "signbit"},
});

template <typename Table>
auto find_row(const Table& table, const Instruction& in) {
  const auto* row = llvm::find_if(table, [&](const auto& candidate) { return candidate.opcode == in.opcode; });
  return row != table.end() ? row : nullptr;
}

/// As with build options, no decoration makes infinities and NaNs poison.
llvm::FastMathFlags math_flags(const Translator& t, const Instruction& in) {
  const Instruction* decoration = t.binary.decoration(in.id, spv::DecorationFPFastMathMode);
  const std::uint32_t mode = decoration != nullptr ? (*decoration)[2] : 0;
  const bool is_fast = (mode & spv::FPFastMathModeFastMask) != 0;
  llvm::FastMathFlags flags;
  flags.setAllowContract(t.may_contract || is_fast);
  flags.setAllowReassoc(is_fast);
  flags.setNoSignedZeros(is_fast || (mode & spv::FPFastMathModeNSZMask) != 0);
  flags.setAllowReciprocal(is_fast || (mode & spv::FPFastMathModeAllowRecipMask) != 0);
  return flags;
}

llvm::Value* binary(Translator& t, Operator::BinaryOps opcode, llvm::Value* left, llvm::Value* right) {
  // The validator does not check the operations in specialization constants.
  const bool is_float = llvm::is_contained({Operator::FAdd, Operator::FSub, Operator::FMul, Operator::FDiv}, opcode);
  t.require(left->getType() == right->getType() &&
            (is_float ? left->getType()->isFPOrFPVectorTy() : left->getType()->isIntOrIntVectorTy()));
  llvm::Value* result = t.CreateBinOp(opcode, left, right);
  auto* instruction = llvm::dyn_cast<llvm::BinaryOperator>(result);
  if (instruction != nullptr && is_float) instruction->setFastMathFlags(math_flags(t, *t.current));
  if (instruction != nullptr && llvm::isa<llvm::OverflowingBinaryOperator>(instruction)) {
    instruction->setHasNoSignedWrap(t.binary.decoration(t.current->id, spv::DecorationNoSignedWrap) != nullptr);
    instruction->setHasNoUnsignedWrap(t.binary.decoration(t.current->id, spv::DecorationNoUnsignedWrap) != nullptr);
  }
  return result;
}

llvm::Value* shift_amount(Translator& t) {
  llvm::Type* type = t.operand(0)->getType();
  llvm::Value* amount = t.operand(1);
  t.require(type->isIntOrIntVectorTy() && amount->getType()->isIntOrIntVectorTy() &&
            Translator::width(type) == Translator::width(amount->getType()));
  return t.CreateZExtOrTrunc(amount, type);
}

llvm::Value* compare(Translator& t, CmpInst::Predicate predicate) {
  const llvm::Type* type = t.operand(0)->getType();
  t.require(type == t.operand(1)->getType() && !type->isAggregateType() &&
            type->isFPOrFPVectorTy() == CmpInst::isFPPredicate(predicate));
  return t.CreateCmp(predicate, t.operand(0), t.operand(1));
}

llvm::Value* classify(Translator& t, const char* name) {
  llvm::Type* type = t.operand(0)->getType();
  llvm::Type* result =
      type->isVectorTy() ? type->getWithNewType(t.getIntNTy(type->getScalarSizeInBits())) : t.getInt32Ty();
  return t.CreateIsNotNull(t.call_builtin(name, result, t.number(t.operand(0))));
}

llvm::Value* float_remainder(Translator& t) {
  return t.call_builtin("fmod", t.result_type(), {t.number(t.operand(0)), t.number(t.operand(1))});
}

/// A remainder with the sign of the divisor.
llvm::Value* float_modulo(Translator& t) {
  llvm::Value* remainder = float_remainder(t);
  llvm::Value* signed_like_divisor = t.CreateCopySign(remainder, t.operand(1));
  return t.CreateSelect(t.CreateFCmpONE(remainder, signed_like_divisor), t.CreateFAdd(remainder, t.operand(1)),
                        signed_like_divisor);
}

llvm::Value* signed_modulo(Translator& t) {
  llvm::Value* remainder = binary(t, Operator::SRem, t.operand(0), t.operand(1));
  llvm::Value* differs = t.CreateAnd(t.CreateIsNotNull(remainder), t.CreateIsNeg(t.CreateXor(remainder, t.operand(1))));
  return t.CreateSelect(differs, t.CreateAdd(remainder, t.operand(1)), remainder);
}

llvm::Value* reduce(Translator& t, Operator::BinaryOps opcode, llvm::Value* vector) {
  llvm::Value* result = t.component(vector, 0);
  for (unsigned i = 1; i < Translator::width(vector->getType()); ++i) {
    result = t.CreateBinOp(opcode, result, t.component(vector, i));
  }
  return result;
}

llvm::Value* float_dot(Translator& t) {
  if (Translator::width(t.operand(0)->getType()) > 4) {
    return reduce(t, Operator::FAdd, binary(t, Operator::FMul, t.operand(0), t.operand(1)));
  }
  return t.call_builtin("dot", t.result_type(), {t.number(t.operand(0)), t.number(t.operand(1))});
}

llvm::Value* integer_dot(Translator& t, bool left_is_signed, bool right_is_signed, bool accumulates) {
  t.require(t.result_type()->isIntegerTy());
  const auto widen = [&](llvm::Value* vector, bool is_signed) {
    if (vector->getType()->isIntegerTy(32))
      vector = t.CreateBitCast(vector, llvm::FixedVectorType::get(t.getInt8Ty(), 4));
    t.require(vector->getType()->isIntOrIntVectorTy());
    return t.CreateIntCast(vector, vector->getType()->getWithNewType(t.result_type()), is_signed);
  };
  llvm::Value* left = widen(t.operand(0), left_is_signed);
  llvm::Value* sum = reduce(t, Operator::Add, binary(t, Operator::Mul, left, widen(t.operand(1), right_is_signed)));
  if (!accumulates) return sum;
  return t.CreateBinaryIntrinsic(left_is_signed ? llvm::Intrinsic::sadd_sat : llvm::Intrinsic::uadd_sat, sum,
                                 t.operand(2));
}

/// The low part of a result and its high part, as a structure.
llvm::Value* with_high_part(Translator& t, const Instruction& in) {
  llvm::Value* a = t.operand(0);
  llvm::Value* b = t.operand(1);
  llvm::Value* low = nullptr;
  llvm::Value* high = nullptr;
  if (in.opcode == spv::OpIAddCarry) {
    low = t.CreateAdd(a, b);
    high = t.CreateZExt(t.CreateICmpULT(low, a), a->getType());
  } else if (in.opcode == spv::OpISubBorrow) {
    low = t.CreateSub(a, b);
    high = t.CreateZExt(t.CreateICmpULT(a, b), a->getType());
  } else {
    const Sign sign = in.opcode == spv::OpSMulExtended ? Sign::kSigned : Sign::kUnsigned;
    low = t.CreateMul(a, b);
    high = t.call_builtin("mul_hi", a->getType(), {t.number(a, sign), t.number(b, sign)});
  }
  return t.CreateInsertValue(t.CreateInsertValue(llvm::PoisonValue::get(t.result_type()), low, 0), high, 1);
}

/// Its last two operands are an offset and a count.
llvm::Value* bit_field(Translator& t, const Instruction& in, const char* name) {
  Arguments arguments;
  for (std::size_t i = 0; i < in.size(); ++i) {
    arguments.push_back(t.number(i + 2 < in.size() ? t.operand(i) : t.integer_operand(i, 32), Sign::kUnsigned));
  }
  return t.call_builtin(name, t.result_type(), arguments);
}

llvm::Value* negate(Translator& t) {
  t.require(t.operand(0)->getType()->isFPOrFPVectorTy());
  return t.CreateFNeg(t.operand(0));
}

llvm::Value* complement(Translator& t) {
  t.require(t.operand(0)->getType()->isIntOrIntVectorTy());
  return t.CreateNot(t.operand(0));
}

llvm::Value* select(Translator& t) {
  t.require(llvm::SelectInst::areInvalidOperands(t.operand(0), t.operand(1), t.operand(2)) == nullptr);
  return t.CreateSelect(t.operand(0), t.operand(1), t.operand(2));
}

}  // namespace

llvm::Value* translate_arithmetic(Translator& t, const Instruction& in) {
  if (const auto* row = find_row(kBinary, in)) {
    return binary(t, row->meaning, t.operand(0), Operator::isShift(row->meaning) ? shift_amount(t) : t.operand(1));
  }
  if (const auto* row = find_row(kComparisons, in)) return compare(t, row->meaning);
  if (const auto* row = find_row(kClassifications, in)) return classify(t, row->meaning);

  switch (in.opcode) {
    case spv::OpSNegate:
      return binary(t, Operator::Sub, llvm::Constant::getNullValue(t.sized_type(in.type)), t.operand(0));
    case spv::OpFNegate: return negate(t);
    case spv::OpNot:
    case spv::OpLogicalNot: return complement(t);
    case spv::OpSMod: return signed_modulo(t);
    case spv::OpFRem: return float_remainder(t);
    case spv::OpFMod: return float_modulo(t);
    case spv::OpVectorTimesScalar:
      return binary(t, Operator::FMul, t.operand(0),
                    t.CreateVectorSplat(Translator::width(t.result_type()), t.operand(1)));
    case spv::OpDot: return float_dot(t);
    case spv::OpSDot: return integer_dot(t, true, true, false);
    case spv::OpUDot: return integer_dot(t, false, false, false);
    case spv::OpSUDot: return integer_dot(t, true, false, false);
    case spv::OpSDotAccSat: return integer_dot(t, true, true, true);
    case spv::OpUDotAccSat: return integer_dot(t, false, false, true);
    case spv::OpSUDotAccSat: return integer_dot(t, true, false, true);
    case spv::OpIAddCarry:
    case spv::OpISubBorrow:
    case spv::OpUMulExtended:
    case spv::OpSMulExtended: return with_high_part(t, in);
    case spv::OpAny: return reduce(t, Operator::Or, t.operand(0));
    case spv::OpAll: return reduce(t, Operator::And, t.operand(0));
    case spv::OpSelect: return select(t);
    case spv::OpBitFieldInsert: return bit_field(t, in, "bitfield_insert");
    case spv::OpBitFieldSExtract: return bit_field(t, in, "bitfield_extract_signed");
    case spv::OpBitFieldUExtract: return bit_field(t, in, "bitfield_extract_unsigned");
    case spv::OpBitReverse: return t.call_builtin("bit_reverse", t.result_type(), t.number(t.operand(0)));
    case spv::OpBitCount:
      return t.CreateZExtOrTrunc(t.call_builtin("popcount", t.operand(0)->getType(), t.number(t.operand(0))),
                                 t.result_type());
    case spv::OpAssumeTrueKHR: return t.CreateAssumption(t.operand(0));
    case spv::OpExpectKHR: return t.operand(0);
    default: return nullptr;
  }
}

}  // namespace weft::spirv
