#include "lib/compiler/analysis/ranges.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/IntrinsicInst.h>

namespace weft::compiler {
using namespace llvm;

ConstantRange lane_range(const Value* value, unsigned depth) {
  constexpr unsigned kMaxDepth = 7;
  const unsigned bits = value->getType()->getScalarSizeInBits();
  const ConstantRange unknown = ConstantRange::getFull(bits);
  if (const auto* constant = dyn_cast<ConstantInt>(value)) return {constant->getValue()};
  if (const auto* parameter = dyn_cast<Argument>(value)) return parameter->getRange().value_or(unknown);
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || depth == kMaxDepth) return unknown;

  const auto operand = [&](unsigned index) { return lane_range(instruction->getOperand(index), depth + 1); };
  if (const auto* binary = dyn_cast<BinaryOperator>(instruction)) {
    const ConstantRange range = operand(0).binaryOp(binary->getOpcode(), operand(1));
    return range.isEmptySet() ? unknown : range;
  }
  if (isa<SExtInst, ZExtInst, TruncInst>(instruction)) {
    return operand(0).castOp(cast<CastInst>(instruction)->getOpcode(), bits);
  }
  if (isa<SelectInst>(instruction)) return operand(1).unionWith(operand(2));
  if (const auto* extremum = dyn_cast<MinMaxIntrinsic>(instruction)) {
    return ConstantRange::intrinsic(extremum->getIntrinsicID(), {operand(0), operand(1)});
  }
  const MDNode* range = instruction->getMetadata(LLVMContext::MD_range);
  return range != nullptr && instruction->hasMetadata(LLVMContext::MD_invariant_load)
             ? getConstantRangeFromMetadata(*range)
             : unknown;
}

bool never_wraps(const Value* value, std::int64_t stride, bool is_signed) {
  const ConstantRange range = lane_range(value);
  const APInt spread =
      is_signed ? range.getSignedMax() - range.getSignedMin() : range.getUnsignedMax() - range.getUnsignedMin();
  // A step that wrapped would be longer than the range is wide.
  const APInt step = APInt(spread.getBitWidth(), stride, true, true).abs();
  return spread.ult(-step);
}

}  // namespace weft::compiler
