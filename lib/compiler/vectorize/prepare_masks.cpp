// Assumes: no more passes over the IR.
// Leaves: no vector of truth values that crosses a block or is computed from others. Without mask registers, LLVM
// would pack such a vector into the narrowest elements that fill a register, and unpack it for each use.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

bool is_mask(const Value* value) { return value->getType()->isVectorTy() && value->getType()->isIntOrIntVectorTy(1); }

bool is_logic(const Instruction& mask) {
  return isa<PHINode, SelectInst, FreezeInst, ShuffleVectorInst>(mask) || mask.isBitwiseLogicOp();
}

/// The size of the elements that the mask was compared from.
unsigned natural_bits(const Value* mask, SmallPtrSetImpl<const Value*>& seen) {
  const auto* instruction = dyn_cast<Instruction>(mask);
  if (instruction == nullptr || !is_mask(mask) || seen.size() > 16 || !seen.insert(mask).second) return 0;
  if (isa<CmpInst>(instruction)) return instruction->getOperand(0)->getType()->getScalarSizeInBits();
  for (const Value* operand : reverse(instruction->operands())) {
    if (const unsigned bits = natural_bits(operand, seen)) return bits;
  }
  return 0;
}

class MaskWidener {
 public:
  void run(Function& function) {
    SmallVector<Instruction*> masks;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      for (Instruction& instruction : *block) {
        if (is_mask(&instruction)) masks.push_back(&instruction);
      }
    }
    for (Instruction* mask : masks) wide_[mask] = define(*mask);
    for (Instruction* mask : masks) {
      if (auto* phi = dyn_cast<PHINode>(mask)) complete(*phi);
    }
    for (Instruction* mask : masks) serve_users(*mask);
    erase_if(masks, [](const Instruction* mask) { return !is_logic(*mask); });
    for (Instruction* mask : masks) mask->replaceAllUsesWith(PoisonValue::get(mask->getType()));
    for (Instruction* mask : masks) mask->eraseFromParent();
  }

 private:
  Value* wide(IRBuilderBase& builder, Value* mask, unsigned bits) const {
    return builder.CreateSExtOrTrunc(wide_.lookup_or(mask, mask), mask->getType()->getWithNewBitWidth(bits));
  }

  Value* define(Instruction& mask) const {
    SmallPtrSet<const Value*, 8> seen;
    unsigned bits = natural_bits(&mask, seen);
    if (bits < 8 || !isPowerOf2_32(bits)) bits = 32;
    IRBuilder<> builder(isa<PHINode>(mask) ? &mask : mask.getNextNode());
    Type* type = mask.getType()->getWithNewBitWidth(bits);
    const auto operand = [&](Value* value) { return wide(builder, value, bits); };
    Value* a = nullptr;
    Value* b = nullptr;
    if (!is_logic(mask)) return builder.CreateSExt(&mask, type);
    if (isa<PHINode>(mask)) return builder.CreatePHI(type, mask.getNumOperands());
    if (match(&mask, m_LogicalOp(m_Value(a), m_Value(b)))) {
      a = operand(a);
      return builder.CreateBinOp(match(&mask, m_LogicalAnd()) ? Instruction::And : Instruction::Or, a, operand(b));
    }
    Instruction* copy = mask.clone();
    for (Use& use : copy->operands()) {
      if (!is_mask(use)) continue;
      Value* widened = operand(use);
      use.set(isa<SelectInst>(mask) && use.getOperandNo() == 0 ? builder.CreateIsNeg(widened) : widened);
    }
    copy->mutateType(type);
    return builder.Insert(copy);
  }

  void complete(PHINode& phi) const {
    auto* result = cast<PHINode>(wide_.lookup(&phi));
    for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks())) {
      IRBuilder<> builder(block->getTerminator());
      const int earlier = result->getBasicBlockIndex(block);
      result->addIncoming(earlier >= 0 ? result->getIncomingValue(earlier)
                                       : wide(builder, value, result->getType()->getScalarSizeInBits()),
                          block);
    }
  }

  void serve_users(Instruction& mask) const {
    Value* widened = wide_.lookup(&mask);
    for (Use* use : to_vector(make_pointer_range(mask.uses()))) {
      auto* user = cast<Instruction>(use->getUser());
      if (user == widened || (is_mask(user) && is_logic(*user))) continue;
      if (!is_logic(mask) && user->getParent() == mask.getParent()) continue;
      use->set(IRBuilder<>(user).CreateIsNeg(widened));
    }
  }

  DenseMap<const Value*, Value*> wide_;
};

}  // namespace

void prepare_masks(Function& function, const Machine& machine) {
  if (!machine.has_mask_registers()) MaskWidener().run(function);
}

}  // namespace weft::compiler
