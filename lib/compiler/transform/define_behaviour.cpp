// Assumes: a function as the front end or the library gives it, with its variables in registers.
// Leaves: no division traps; out-of-range conversions and uninitialised values are some value, not poison; every
// fused multiply-add is explicit, and no flag lets a later pass round differently. So all variants of a kernel, and
// all lanes and widths, compute the same bits. Private memory is not volatile: nothing else can reach it, and kernels
// say so only to steer a GPU's register allocator, or to prevent a fusion, which is settled here.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

void guard_division(BinaryOperator& division) {
  IRBuilder<> builder(&division);
  Type* type = division.getType();
  Value* divisor = division.getOperand(1);
  const bool is_signed = division.getOpcode() == Instruction::SDiv || division.getOpcode() == Instruction::SRem;
  Value* one = ConstantInt::get(type, 1);
  if (!is_signed) {
    division.setOperand(1, builder.CreateBinaryIntrinsic(Intrinsic::umax, divisor, one));
    return;
  }
  // The test looks at the divisor alone, so that a uniform divisor stays uniform. Division by -1 is a negation.
  division.setOperand(1,
                      builder.CreateSelect(builder.CreateICmpULE(builder.CreateAdd(divisor, one), one), one, divisor));
  if (division.getOpcode() == Instruction::SRem) return;
  Value* minus_one = Constant::getAllOnesValue(type);
  Value* sign = builder.CreateSelect(builder.CreateICmpEQ(divisor, minus_one), minus_one, one);
  division.setOperand(0, builder.CreateMul(division.getOperand(0), sign));
}

bool is_safe_division(const BinaryOperator& division) {
  return match(division.getOperand(1), m_CheckedInt([](const APInt& d) { return !d.isZero() && !d.isAllOnes(); })) &&
         !cast<Constant>(division.getOperand(1))->containsUndefOrPoisonElement();
}

bool can_fuse(const Type* type, const Machine& machine) {
  return machine.has_fma() && !type->getScalarType()->isHalfTy();
}

void lower_multiply_add(IntrinsicInst& call, const Machine& machine) {
  IRBuilder<> builder(&call);
  builder.setFastMathFlags(call.getFastMathFlags());
  Value* a = call.getArgOperand(0);
  Value* b = call.getArgOperand(1);
  Value* c = call.getArgOperand(2);
  replace_and_erase(call, can_fuse(call.getType(), machine) ? builder.CreateFMA(a, b, c)
                                                            : builder.CreateFAdd(builder.CreateFMul(a, b), c));
}

void fuse(BinaryOperator& sum) {
  IRBuilder<> builder(&sum);
  builder.setFastMathFlags(sum.getFastMathFlags());
  const bool subtracts = sum.getOpcode() == Instruction::FSub;
  for (const unsigned side : {0U, 1U}) {
    auto* product = dyn_cast<BinaryOperator>(sum.getOperand(side));
    if (product == nullptr || product->getOpcode() != Instruction::FMul || !product->hasOneUse() ||
        !product->hasAllowContract()) {
      continue;
    }
    Value* factor = product->getOperand(0);
    Value* addend = sum.getOperand(1 - side);
    if (subtracts) (side == 0 ? addend : factor) = builder.CreateFNeg(side == 0 ? addend : factor);
    replace_and_erase(sum, builder.CreateFMA(factor, product->getOperand(1), addend));
    return;
  }
}

void multiply_by_reciprocal(BinaryOperator& division) {
  IRBuilder<> builder(&division);
  builder.setFastMathFlags(division.getFastMathFlags());
  Value* reciprocal = builder.CreateFDiv(ConstantFP::get(division.getType(), 1), division.getOperand(1));
  if (auto* constant = dyn_cast<Constant>(reciprocal); constant != nullptr && constant->isNormalFP()) {
    replace_and_erase(division, builder.CreateFMul(division.getOperand(0), reciprocal));
  }
}

void define(Instruction& instruction, const Machine& machine) {
  auto* binary = dyn_cast<BinaryOperator>(&instruction);
  if (instruction.isIntDivRem()) {
    if (!is_safe_division(*binary)) guard_division(*binary);
  } else if (isa<FPToSIInst, FPToUIInst>(instruction)) {
    auto* frozen = new FreezeInst(&instruction, "", std::next(instruction.getIterator()));
    frozen->setDebugLoc(instruction.getDebugLoc());
    instruction.replaceUsesWithIf(frozen, [&](const Use& use) { return use.getUser() != frozen; });
  } else if (match(&instruction, m_Intrinsic<Intrinsic::fmuladd>())) {
    lower_multiply_add(cast<IntrinsicInst>(instruction), machine);
  } else if (instruction.getOpcode() == Instruction::FAdd || instruction.getOpcode() == Instruction::FSub) {
    if (instruction.hasAllowContract() && can_fuse(instruction.getType(), machine)) fuse(*binary);
  } else if (instruction.getOpcode() == Instruction::FDiv) {
    if (instruction.hasAllowReciprocal() && isa<Constant>(instruction.getOperand(1))) multiply_by_reciprocal(*binary);
  }
}

bool is_private(const Instruction& access) {
  return isa<AllocaInst>(getUnderlyingObject(getLoadStorePointerOperand(&access)));
}

void drop_promises(Instruction& instruction) {
  if (isa<FPMathOperator>(instruction)) {
    FastMathFlags flags;
    flags.setNoNaNs(instruction.hasNoNaNs());
    flags.setNoSignedZeros(instruction.hasNoSignedZeros());
    instruction.copyFastMathFlags(flags);
  }
  if (auto* load = dyn_cast<LoadInst>(&instruction); load != nullptr && is_private(*load)) load->setVolatile(false);
  if (auto* store = dyn_cast<StoreInst>(&instruction); store != nullptr && is_private(*store))
    store->setVolatile(false);
  instruction.setMetadata(LLVMContext::MD_fpmath, nullptr);
  instruction.setMetadata(LLVMContext::MD_noundef, nullptr);
  if (auto* call = dyn_cast<CallInst>(&instruction)) {
    call->setCallingConv(CallingConv::C);
    call->removeRetAttr(Attribute::NoUndef);
    for (unsigned i = 0; i < call->arg_size(); ++i) call->removeParamAttr(i, Attribute::NoUndef);
  }
}

}  // namespace

void define_behaviour(Function& function, const Machine& machine) {
  function.setCallingConv(CallingConv::C);
  function.removeRetAttr(Attribute::NoUndef);
  for (Argument& parameter : function.args()) {
    parameter.removeAttr(Attribute::NoUndef);
    // `restrict` speaks of one work-item's accesses; others' reach the same memory between its barriers.
    parameter.removeAttr(Attribute::NoAlias);
  }
  for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) define(*instruction, machine);
  for (Instruction& instruction : instructions(function)) drop_promises(instruction);
}

}  // namespace weft::compiler
