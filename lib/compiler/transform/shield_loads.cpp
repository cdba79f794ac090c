// LLVM 22's InstCombine folds `select mask, (masked.load p, mask), other` into a masked load where the select is, even
// past stores to `p`. An opaque call on each masked load's result keeps it from seeing that pattern.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

void with_masked_loads_shielded(Function& function, function_ref<void()> optimize) {
  for (Instruction& instruction : instructions(function)) {
    const auto* load = dyn_cast<IntrinsicInst>(&instruction);
    if (load == nullptr || !is_contained({Intrinsic::masked_load, Intrinsic::masked_gather}, load->getIntrinsicID()))
      continue;
    IRBuilder<> builder(instruction.getNextNode());
    Instruction* shield = create_primitive(builder, Primitive::kOpaque, load->getType(), &instruction);
    instruction.replaceUsesWithIf(shield, [&](const Use& use) { return use.getUser() != shield; });
  }
  optimize();
  for (CallInst* shield : find_primitives(function, Primitive::kOpaque))
    replace_and_erase(*shield, shield->getArgOperand(0));
}

}  // namespace weft::compiler
