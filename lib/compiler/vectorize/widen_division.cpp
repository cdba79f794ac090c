// No CPU that we generate code for divides vectors of integers. A quotient of reals with bits to spare truncates to
// the same value, and cannot trap in an inactive lane.
#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/vectorize/tile_builder.h"

namespace weft::compiler {
using namespace llvm;

namespace {

bool is_signed(const BinaryOperator& division) {
  return division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
}

bool is_remainder(const BinaryOperator& division) {
  return division.getOpcode() == Instruction::SRem || division.getOpcode() == Instruction::URem;
}

bool is_never_negative(const Value* value) {
  return !value->getType()->isVectorTy() && lane_range(value).isAllNonNegative();
}

/// `divisor` is a scalar if all lanes share it.
Value* divide_as_reals(TileBuilder& builder, const BinaryOperator& division, Value* dividend, Value* divisor) {
  Type* type = dividend->getType();
  const bool is_short = type->getScalarSizeInBits() <= 16;
  Type* real = is_short ? builder.getFloatTy() : builder.getDoubleTy();
  // Signed conversions are the ones that hardware has.
  const bool signed_dividend = is_signed(division) || is_never_negative(division.getOperand(0));
  const auto to_real = [&](Value* value, bool has_sign) {
    return builder.CreateCast(has_sign ? Instruction::SIToFP : Instruction::UIToFP, value,
                              value->getType()->getWithNewType(real));
  };
  Value* quotient = to_real(dividend, signed_dividend);
  if (divisor->getType()->isVectorTy()) {
    quotient = builder.CreateFDiv(quotient, to_real(divisor, is_signed(division)));
  } else {
    // Enough above the reciprocal that no multiple of the divisor falls short, and too little to reach the next.
    Value* above_one = ConstantFP::get(real, is_short ? 1 + 0x1p-20 : 1 + 0x1p-40);
    quotient = builder.CreateFMul(
        quotient, builder.broadcast(builder.CreateFDiv(above_one, to_real(divisor, is_signed(division)))));
    divisor = builder.broadcast(divisor);
  }
  quotient = builder.CreateCast(signed_dividend ? Instruction::FPToSI : Instruction::FPToUI, quotient, type);
  return is_remainder(division) ? builder.CreateSub(dividend, builder.CreateMul(quotient, divisor)) : quotient;
}

Value* divide_lanes(TileBuilder& builder, BinaryOperator& division, Value* dividend, TileBuilder::Row row) {
  Value* operand = division.getOperand(1);
  if (division.getType()->getScalarSizeInBits() <= 32) {
    const bool shared = builder.shapes.of(operand).same_in_lanes() && !operand->getType()->isVectorTy();
    return divide_as_reals(builder, division, dividend,
                           shared ? builder.form(operand, row.index) : builder.vector(operand, row.index));
  }
  return builder.for_each_lane(division, row, true);
}

}  // namespace

Value* widen_division(TileBuilder& builder, BinaryOperator& division, TileBuilder::Row row) {
  Value* operand = division.getOperand(1);
  Value* divisor = builder.form(operand, row.index);
  if (!builder.shapes.of(&division).varying()) {
    if (builder.may_be_empty(row) && !isa<Constant>(operand)) {
      divisor = builder.CreateSelect(builder.any(builder.mask(row)), divisor, ConstantInt::get(divisor->getType(), 1));
    }
    return builder.CreateBinOp(division.getOpcode(), builder.form(division.getOperand(0), row.index), divisor);
  }

  Value* dividend = builder.vector(division.getOperand(0), row.index);
  if (isa<Constant>(operand)) return builder.CreateBinOp(division.getOpcode(), dividend, builder.broadcast(operand));
  const auto in_general = [&] { return divide_lanes(builder, division, dividend, row); };
  if (!builder.shapes.of(operand).same_in_lanes() || division.getType()->isVectorTy() ||
      (is_signed(division) && !is_never_negative(division.getOperand(0)))) {
    return in_general();
  }

  // The steps of scans, sorts and transforms are powers of two.
  divisor = builder.CreateFreeze(divisor);
  Value* below = builder.CreateSub(divisor, ConstantInt::get(divisor->getType(), 1));
  Value* is_power =
      builder.CreateAnd(builder.CreateIsNull(builder.CreateAnd(divisor, below)), builder.CreateIsNotNeg(below));
  const auto by_bits = [&] {
    if (is_remainder(division)) return builder.CreateAnd(dividend, builder.broadcast(below));
    return builder.CreateLShr(
        dividend, builder.broadcast(builder.CreateBinaryIntrinsic(Intrinsic::cttz, divisor, builder.getFalse())));
  };
  return builder.branch(is_power, by_bits, in_general);
}

}  // namespace weft::compiler
