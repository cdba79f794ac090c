// Assumes: no more of LLVM's passes over the IR.
// Leaves: with AVX-512, one `vpternlog` for each bitwise function of three vectors, such as a hash's majority. LLVM
// finds it only for two operations whose inner result has no other use.
//
// This is the mapping of a circuit to look-up tables, by area flow (Manohararajah, Brown and Vranesic, "Heuristics for
// Area Minimization in LUT-Based FPGA Technology Mapping", IEEE TCAD 2006).
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr unsigned kInputs = 3;
constexpr unsigned kWords = 16;
constexpr unsigned kMostCuts = 12;

/// Each input's column in a truth table.
constexpr std::array<std::uint8_t, kInputs> kColumns{0xF0, 0xCC, 0xAA};

/// Values from which a gate can be computed.
using Cut = SmallVector<Value*, 2 * kInputs>;

/// Masking with a constant is left to LLVM, which may make something else of it.
bool is_gate(const Instruction& instruction) {
  const Type* type = instruction.getType();
  return instruction.isBitwiseLogicOp() && type->isVectorTy() && type->getScalarSizeInBits() > 1 &&
         type->getPrimitiveSizeInBits().getFixedValue() % (32 * kWords) == 0 &&
         !isa<Constant>(instruction.getOperand(0)) &&
         (!isa<Constant>(instruction.getOperand(1)) || match(&instruction, m_Not(m_Value())));
}

std::uint8_t truth_table(const Value* value, const Cut& cut) {
  if (const auto* input = find(cut, value); input != cut.end()) return kColumns[input - cut.begin()];
  if (isa<Constant>(value)) return 0xFF;
  const auto* gate = cast<Instruction>(value);
  const std::uint8_t a = truth_table(gate->getOperand(0), cut);
  const std::uint8_t b = truth_table(gate->getOperand(1), cut);
  return gate->getOpcode() == Instruction::And ? a & b : gate->getOpcode() == Instruction::Or ? a | b : a ^ b;
}

Value* create_table(IRBuilderBase& builder, const Cut& cut, std::uint8_t table) {
  Type* type = cut.front()->getType();
  const unsigned words = type->getPrimitiveSizeInBits().getFixedValue() / 32;
  SmallVector<Value*> pieces;
  for (unsigned first = 0; first < words; first += kWords) {
    auto operands = map_to_vector(cut, [&](Value* input) {
      return slice(builder, builder.CreateBitCast(input, FixedVectorType::get(builder.getInt32Ty(), words)), first,
                   kWords);
    });
    operands.push_back(builder.getInt32(table));
    pieces.push_back(builder.CreateIntrinsic(Intrinsic::x86_avx512_pternlog_d_512, operands));
  }
  return builder.CreateBitCast(concatenate(builder, pieces), type);
}

class Mapper {
 public:
  void run(BasicBlock& block) {
    const auto gates =
        filter_to_vector(make_pointer_range(block), [](const Instruction* gate) { return is_gate(*gate); });
    for (Instruction* gate : gates) find_cuts(*gate);
    for (Instruction* gate : reverse(gates)) {
      if (!gate->use_empty()) {
        const Cut& best = cuts_[gate].front();
        if (best.size() < kInputs) continue;
        IRBuilder<> builder(gate);
        gate->replaceAllUsesWith(create_table(builder, best, truth_table(gate, best)));
      }
      gate->eraseFromParent();
    }
  }

 private:
  /// The instructions that a gate costs with this cut: itself, and its share of those of each input.
  double cost(const Cut& cut) const {
    double total = 1;
    for (const Value* input : cut) total += shares_.lookup(input);
    return total;
  }

  SmallVector<Cut> cuts_through(Value* operand) const {
    if (isa<Constant>(operand)) return {Cut()};
    SmallVector<Cut> cuts{Cut{operand}};
    append_range(cuts, cuts_.lookup(operand));
    return cuts;
  }

  void find_cuts(Instruction& gate) {
    SmallVector<Cut> cuts;
    for (const Cut& left : cuts_through(gate.getOperand(0))) {
      for (const Cut& right : cuts_through(gate.getOperand(1))) {
        Cut both = left;
        copy_if(right, std::back_inserter(both), [&](Value* input) { return !is_contained(left, input); });
        if (both.size() <= kInputs) cuts.push_back(both);
      }
    }
    sort(cuts, [&](const Cut& a, const Cut& b) { return cost(a) < cost(b); });
    cuts.truncate(std::min<std::size_t>(cuts.size(), kMostCuts));
    shares_[&gate] = cost(cuts.front()) / std::max(1U, gate.getNumUses());
    cuts_[&gate] = std::move(cuts);
  }

  DenseMap<const Value*, SmallVector<Cut>> cuts_;  ///< The cheapest first.
  DenseMap<const Value*, double> shares_;
};

}  // namespace

void merge_logic(Function& function, const Machine& machine) {
  if (!machine.has_ternary_logic()) return;
  for (BasicBlock& block : function) Mapper().run(block);
}

}  // namespace weft::compiler
