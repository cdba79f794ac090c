// Assumes: nothing.
// Leaves: every cycle with one way in. `goto` can make others, and so can a barrier that a loop only sometimes reaches.
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "lib/compiler/codegen/optimizer.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

void make_reducible(Function& function, Optimizer& optimizer) {
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  ReversePostOrderTraversal<const Function*> order(&function);
  if (containsIrreducibleCFG<const BasicBlock*>(order, loops)) optimizer.run(function, "lower-switch,fix-irreducible");
}

}  // namespace weft::compiler
