// Assumes: an item function whose arguments are loads from the packed block.
// Leaves: the function unchanged.
#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Whether the value reaches, through integer arithmetic, a product, a divisor or the exit test of a loop.
bool shapes_code(const Value& argument, const LoopInfo& loops) {
  constexpr unsigned kMaxVisited = 64;
  SmallSetVector<const Value*, 16> reached;
  reached.insert(&argument);
  for (unsigned i = 0; i < reached.size() && i < kMaxVisited; ++i) {
    for (const User* user : reached[i]->users()) {
      const auto* instruction = cast<Instruction>(user);
      if (instruction->isIntDivRem() || instruction->getOpcode() == Instruction::Mul) return true;
      if (instruction->isTerminator() && loops.getLoopFor(instruction->getParent()) != nullptr) return true;
      if (instruction->getType()->isIntegerTy() && !instruction->mayReadOrWriteMemory()) reached.insert(instruction);
    }
  }
  return false;
}

}  // namespace

std::vector<std::uint32_t> arguments_worth_knowing(Function& item, const KernelInfo& kernel) {
  const DominatorTree dominators(item);
  const LoopInfo loops(dominators);
  std::vector<std::uint32_t> indices;
  for (const Instruction& instruction : instructions(item)) {
    if (!isa<LoadInst>(instruction) || !instruction.getType()->isIntegerTy()) continue;
    const auto offset = offset_from(instruction.getOperand(0), *item.getArg(kArguments));
    for (const auto [index, argument] : enumerate(kernel.arguments)) {
      if (argument.kind == ArgumentKind::kValue && offset == argument.offset && argument.size <= 8 &&
          !is_contained(indices, index) && shapes_code(instruction, loops)) {
        indices.push_back(index);
      }
    }
  }
  sort(indices);
  return indices;
}

}  // namespace weft::compiler
