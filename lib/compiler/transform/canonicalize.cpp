// Assumes: nothing.
// Leaves: integer arithmetic that C widened to 64 bits only to narrow it again in 32 bits, where a vector holds twice
// the lanes; bit tricks for sums and extensions spelled as sums and extensions; 64-bit indices in every address.
//
// It stands in for InstCombine, which would turn these forms the other way.
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// Whether a few steps of arithmetic lead to `value` from an extension.
bool comes_from_extension(const Value* value, unsigned depth = 0) {
  constexpr unsigned kMaxDepth = 4;
  if (isa<SExtInst, ZExtInst>(value) || match(value, m_AShr(m_Value(), m_SpecificInt(32)))) return true;
  return isa<BinaryOperator, PHINode>(value) && depth < kMaxDepth &&
         any_of(
             cast<User>(value)->operands(), [&](const Value* part) { return comes_from_extension(part, depth + 1); });
}

class Narrower : public IRBuilder<> {
 public:
  using IRBuilder::IRBuilder;

  /// The low 32 bits of `value`, computed in their own width as far back as the arithmetic allows.
  Value* low_half(Value* value, unsigned depth = 0) {
    Value* source = nullptr;
    if (match(value, m_ZExtOrSExt(m_Value(source)))) return CreateIntCast(source, getInt32Ty(), isa<SExtInst>(value));
    if (value->getType()->isIntegerTy(32) || depth >= kMaxDepth) return CreateTrunc(value, getInt32Ty());
    if (auto* phi = dyn_cast<PHINode>(value); phi != nullptr && comes_from_extension(phi)) return low_half(*phi);
    if (match(value, m_Shr(m_Value(source), m_SpecificInt(32))) && is_high_half(source)) return high_half(source);
    auto* binary = dyn_cast<BinaryOperator>(value);
    const bool short_shift = match(value, m_Shl(m_Value(), m_CheckedInt([&](const APInt& n) { return n.ult(32); })));
    if (binary == nullptr ||
        !(short_shift || binary->isBitwiseLogicOp() ||
          is_contained({Instruction::Add, Instruction::Sub, Instruction::Mul}, binary->getOpcode()))) {
      return CreateTrunc(value, getInt32Ty());
    }
    Value* left = low_half(binary->getOperand(0), depth + 1);
    return CreateBinOp(binary->getOpcode(), left, low_half(binary->getOperand(1), depth + 1));
  }

  /// Whether `value` is 32-bit arithmetic that an optimiser has moved into the upper half of 64 bits.
  static bool is_high_half(const Value* value, unsigned depth = 0) {
    const Value* a = nullptr;
    const Value* b = nullptr;
    const auto high = m_CheckedInt([](const APInt& n) { return n.countr_zero() >= 32; });
    if (!value->getType()->isIntegerTy(64)) return false;
    if (match(value, high) || match(value, m_Mul(m_Value(), high)) ||
        match(value, m_Shl(m_Value(), m_CheckedInt([](const APInt& n) { return n.uge(32) && n.ult(64); })))) {
      return true;
    }
    return depth < kMaxDepth / 2 &&
           match(value, m_CombineOr(m_Add(m_Value(a), m_Value(b)), m_Sub(m_Value(a), m_Value(b)))) &&
           is_high_half(a, depth + 1) && is_high_half(b, depth + 1);
  }

  Value* high_half(Value* value) {
    if (isa<Constant>(value)) return CreateTrunc(CreateLShr(value, 32), getInt32Ty());
    auto* binary = cast<BinaryOperator>(value);
    const Instruction::BinaryOps opcode = binary->getOpcode();
    if (opcode == Instruction::Shl) {
      const std::uint64_t count = constant_operand(*binary, 1) - 32;
      Value* low = low_half(binary->getOperand(0));
      return count == 0 ? low : CreateShl(low, count);
    }
    Value* left = opcode == Instruction::Mul ? low_half(binary->getOperand(0)) : high_half(binary->getOperand(0));
    return CreateBinOp(opcode, left, high_half(binary->getOperand(1)));
  }

  SmallVector<WeakVH> wide_phis() const { return SmallVector<WeakVH>(make_first_range(phis_)); }

 private:
  static constexpr unsigned kMaxDepth = 8;

  Value* low_half(PHINode& phi) {
    if (PHINode* known = phis_.lookup(&phi)) return known;
    const InsertPointGuard guard(*this);
    SetInsertPoint(&phi);
    PHINode* result = phis_[&phi] = CreatePHI(getInt32Ty(), phi.getNumIncomingValues());
    for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
      SetInsertPoint(block->getTerminator());
      const int earlier = result->getBasicBlockIndex(block);
      result->addIncoming(earlier >= 0 ? result->getIncomingValue(earlier) : low_half(value), block);
    }
    return result;
  }

  MapVector<PHINode*, PHINode*> phis_;
};

bool fits_32_bits(const Value* value, bool is_signed) {
  const ConstantRange range = lane_range(value);
  return (is_signed ? range.getMinSignedBits() : range.getActiveBits()) <= 32;
}

std::optional<bool> known_outcome(const ICmpInst& comparison) {
  const auto* bound = dyn_cast<ConstantInt>(comparison.getOperand(1));
  if (bound == nullptr) return std::nullopt;
  const ConstantRange range = lane_range(comparison.getOperand(0));
  if (range.icmp(comparison.getPredicate(), bound->getValue())) return true;
  return range.icmp(comparison.getInversePredicate(), bound->getValue()) ? std::optional(false) : std::nullopt;
}

Value* narrow_comparison(Narrower& builder, ICmpInst& comparison) {
  Value* a = comparison.getOperand(0);
  Value* b = comparison.getOperand(1);
  if (!a->getType()->isIntegerTy(64)) return nullptr;
  CmpInst::Predicate predicate = comparison.getPredicate();
  if (!fits_32_bits(a, true) || !fits_32_bits(b, true)) {
    if (!fits_32_bits(a, false) || !fits_32_bits(b, false)) return nullptr;
    predicate = comparison.getUnsignedPredicate();
  }
  a = builder.low_half(a);
  return builder.CreateICmp(predicate, a, builder.low_half(b));
}

Value* narrow_division(Narrower& builder, BinaryOperator& division) {
  if (!division.getType()->isIntegerTy(64) ||
      !all_of(division.operands(), [](const Value* operand) { return fits_32_bits(operand, false); })) {
    return nullptr;
  }
  const bool is_quotient = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::UDiv;
  Value* a = builder.low_half(division.getOperand(0));
  Value* b = builder.low_half(division.getOperand(1));
  return builder.CreateZExt(is_quotient ? builder.CreateUDiv(a, b) : builder.CreateURem(a, b), division.getType());
}

Value* rewrite_integer(Narrower& builder, Instruction& instruction) {
  Type* type = instruction.getType();
  Value* a = nullptr;
  Value* b = nullptr;
  const APInt* constant = nullptr;
  if (auto* comparison = dyn_cast<ICmpInst>(&instruction)) {
    if (isa<Constant>(comparison->getOperand(0))) comparison->swapOperands();
    if (const std::optional<bool> outcome = known_outcome(*comparison)) return builder.getInt1(*outcome);
    return narrow_comparison(builder, *comparison);
  }
  if (type->isIntegerTy(1) && match(&instruction, m_c_And(m_Value(a), m_One()))) return a;
  if (primitive_of(&instruction) == Primitive::kSurely && isa<ConstantInt>(instruction.getOperand(0))) {
    return instruction.getOperand(0);
  }
  if (instruction.isCommutative() && isa<BinaryOperator>(instruction) && isa<Constant>(instruction.getOperand(0))) {
    cast<BinaryOperator>(instruction).swapOperands();
  }
  if (type->isIntegerTy(32) && match(&instruction, m_Trunc(m_Value(a))) &&
      (isa<BinaryOperator, CastInst>(a) || comes_from_extension(a))) {
    return builder.low_half(a);
  }
  if (match(&instruction, m_ZExtOrSExt(m_ZExt(m_Value(a))))) return builder.CreateZExt(a, type);
  if (match(&instruction, m_Or(m_Value(a), m_Value(b))) && !type->isIntegerTy(1) && isa<ConstantInt>(b) &&
      haveNoCommonBitsSet(a, b, SimplifyQuery(instruction.getDataLayout()))) {
    return builder.CreateAdd(a, b);
  }
  if (type->isIntegerTy(64)) {
    if (match(&instruction, m_AShr(m_Value(a), m_APInt(constant))) && constant->ule(32) && Narrower::is_high_half(a)) {
      Value* extended = builder.CreateSExt(builder.high_half(a), type);
      return *constant == 32 ? extended : builder.CreateShl(extended, 32 - constant->getZExtValue());
    }
    if (match(&instruction, m_And(m_Value(a), m_SpecificInt(0xFFFFFFFF)))) {
      return builder.CreateZExt(builder.low_half(a), type);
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

Value* rewrite(Narrower& builder, Instruction& instruction) {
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
    return builder.CreateSIToFP(builder.low_half(source), instruction.getType());
  }
  return instruction.getType()->isIntegerTy() ? rewrite_integer(builder, instruction) : nullptr;
}

}  // namespace

void canonicalize(Function& function) {
  SmallVector<WeakTrackingVH> replaced;
  Narrower builder(function.getContext());
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    for (Instruction& instruction : *block) {
      builder.SetInsertPoint(&instruction);
      if (Value* better = rewrite(builder, instruction)) {
        instruction.replaceAllUsesWith(better);
        replaced.emplace_back(&instruction);
      }
    }
  }
  const SmallVector<WeakVH> phis = builder.wide_phis();
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
  for (Value* phi : phis) {
    if (phi != nullptr) RecursivelyDeleteDeadPHINode(cast<PHINode>(phi));
  }
}

}  // namespace weft::compiler
