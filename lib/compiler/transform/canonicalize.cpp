// Assumes: nothing.
// Leaves: integer arithmetic that C widened to 64 bits only to narrow it again in 32 bits, where a vector holds twice
// the lanes; bit tricks for sums and extensions spelled as sums and extensions; 64-bit indices in every address.
//
// It stands in for InstCombine, which would turn these forms the other way.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// The low bits of `value`, computed in their own width as far back as the arithmetic allows.
Value* narrow(IRBuilderBase& builder, Value* value, Type* type, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 6;
  Value* source = nullptr;
  if (match(value, m_ZExtOrSExt(m_Value(source)))) return builder.CreateIntCast(source, type, isa<SExtInst>(value));
  if (auto* binary = dyn_cast<BinaryOperator>(value); binary != nullptr && depth < kMaxDepth) {
    const bool short_shift = match(
        binary, m_Shl(m_Value(), m_CheckedInt([&](const APInt& n) { return n.ult(type->getIntegerBitWidth()); })));
    if (short_shift || binary->isBitwiseLogicOp() ||
        is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, binary->getOpcode())) {
      Value* left = narrow(builder, binary->getOperand(0), type, depth + 1);
      return builder.CreateBinOp(binary->getOpcode(), left, narrow(builder, binary->getOperand(1), type, depth + 1));
    }
  }
  return builder.CreateTrunc(value, type);
}

bool fits_32_bits(const Value* value, bool is_signed) {
  const ConstantRange range = lane_range(value);
  return (is_signed ? range.getMinSignedBits() : range.getActiveBits()) <= 32;
}

Value* narrow_comparison(IRBuilderBase& builder, ICmpInst& comparison) {
  Value* a = comparison.getOperand(0);
  Value* b = comparison.getOperand(1);
  if (!a->getType()->isIntegerTy(64)) return nullptr;
  CmpInst::Predicate predicate = comparison.getPredicate();
  if (!fits_32_bits(a, true) || !fits_32_bits(b, true)) {
    if (!fits_32_bits(a, false) || !fits_32_bits(b, false)) return nullptr;
    predicate = comparison.getUnsignedPredicate();
  }
  a = narrow(builder, a, builder.getInt32Ty());
  return builder.CreateICmp(predicate, a, narrow(builder, b, builder.getInt32Ty()));
}

Value* narrow_division(IRBuilderBase& builder, BinaryOperator& division) {
  if (!division.getType()->isIntegerTy(64) ||
      !all_of(division.operands(), [](const Value* operand) { return fits_32_bits(operand, false); })) {
    return nullptr;
  }
  const bool is_quotient = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::UDiv;
  Value* a = narrow(builder, division.getOperand(0), builder.getInt32Ty());
  Value* b = narrow(builder, division.getOperand(1), builder.getInt32Ty());
  return builder.CreateZExt(is_quotient ? builder.CreateUDiv(a, b) : builder.CreateURem(a, b), division.getType());
}

Value* rewrite_integer(IRBuilderBase& builder, Instruction& instruction) {
  Type* type = instruction.getType();
  Value* a = nullptr;
  Value* b = nullptr;
  const APInt* constant = nullptr;
  if (auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
    if (isa<Constant>(comparison->getOperand(0))) comparison->swapOperands();
    return narrow_comparison(builder, *comparison);
  }
  if (instruction.isCommutative() && isa<BinaryOperator>(instruction) && isa<Constant>(instruction.getOperand(0))) {
    cast<BinaryOperator>(instruction).swapOperands();
  }
  if (type->isIntegerTy(32) && match(&instruction, m_Trunc(m_Value(a))) && isa<BinaryOperator, CastInst>(a)) {
    return narrow(builder, a, type);
  }
  if (match(&instruction, m_ZExtOrSExt(m_ZExt(m_Value(a))))) return builder.CreateZExt(a, type);
  if (match(&instruction, m_Or(m_Value(a), m_Value(b))) && !type->isIntegerTy(1) && isa<ConstantInt>(b) &&
      haveNoCommonBitsSet(a, b, SimplifyQuery(instruction.getDataLayout()))) {
    return builder.CreateAdd(a, b);
  }
  if (type->isIntegerTy(64)) {
    if (match(&instruction, m_AShr(m_Shl(m_Value(a), m_SpecificInt(32)), m_SpecificInt(32)))) {
      return builder.CreateSExt(narrow(builder, a, builder.getInt32Ty()), type);
    }
    if (match(&instruction, m_And(m_Value(a), m_SpecificInt(0xFFFFFFFF)))) {
      return builder.CreateZExt(narrow(builder, a, builder.getInt32Ty()), type);
    }
  }
  if (match(&instruction, m_IDiv(m_Value(a), m_Power2(constant))) && lane_range(a).isAllNonNegative() &&
      constant->isNonNegative()) {
    return builder.CreateLShr(a, constant->logBase2());
  }
  if (match(&instruction, m_IRem(m_Value(a), m_Power2(constant))) && lane_range(a).isAllNonNegative() &&
      constant->isNonNegative()) {
    return builder.CreateAnd(a, *constant - 1);
  }
  if (instruction.isIntDivRem()) return narrow_division(builder, cast<BinaryOperator>(instruction));
  if (match(&instruction, m_MaxOrMin(m_Value(), m_Value())) && isa<SelectInst>(instruction)) {
    const SelectPatternFlavor flavor = matchSelectPattern(&instruction, a, b).Flavor;
    if (SelectPatternResult::isMinOrMax(flavor)) return builder.CreateBinaryIntrinsic(getMinMaxIntrinsic(flavor), a, b);
  }
  return nullptr;
}

Value* rewrite(IRBuilderBase& builder, Instruction& instruction) {
  if (isa<GetElementPtrInst>(instruction)) {
    for (Use& index : drop_begin(instruction.operands())) {
      if (!isa<Constant>(index)) index.set(builder.CreateSExtOrTrunc(index, builder.getInt64Ty()));
    }
    return nullptr;
  }
  Value* source = nullptr;
  if (match(&instruction, m_CombineOr(m_UIToFP(m_Value(source)), m_SIToFP(m_Value(source)))) &&
      source->getType()->isIntegerTy() && source->getType()->getIntegerBitWidth() >= 32 &&
      lane_range(source).getActiveBits() < 32) {
    return builder.CreateSIToFP(narrow(builder, source, builder.getInt32Ty()), instruction.getType());
  }
  return instruction.getType()->isIntegerTy() ? rewrite_integer(builder, instruction) : nullptr;
}

}  // namespace

void canonicalize(Function& function) {
  SmallVector<WeakTrackingVH> replaced;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : *block) {
      IRBuilder<> builder(&instruction);
      if (Value* better = rewrite(builder, instruction)) {
        instruction.replaceAllUsesWith(better);
        replaced.emplace_back(&instruction);
      }
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace weft::compiler
