#include "lib/compiler/analysis/waiting.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/InstIterator.h>

namespace weft::compiler {
using namespace llvm;

bool may_wait(Function& function) {
  if (none_of(instructions(function), polls)) return false;
  const DominatorTree dominators(function);
  const LoopInfo loops(dominators);
  SmallSetVector<const Instruction*, 16> reached;
  for (const Instruction& instruction : instructions(function)) {
    if (polls(instruction) && loops.getLoopFor(instruction.getParent()) != nullptr) reached.insert(&instruction);
  }
  if (reached.empty()) return false;
  const PostDominatorTree post_dominators(function);
  DenseMap<const Instruction*, const BasicBlock*> origin;  // The deciding branch of each that is reached through one.
  for (unsigned i = 0; i < reached.size(); ++i) {
    for (const User* user : reached[i]->users()) reached.insert(cast<Instruction>(user));
    const BasicBlock* block = reached[i]->getParent();
    const Loop* loop = loops.getLoopFor(block);
    if (!reached[i]->isTerminator() || loop == nullptr) continue;
    if (loop->isLoopExiting(block)) return true;
    // What the branch decides: the phis after it, and the branches until its sides meet.
    for (const BasicBlock* next : successors(block)) {
      reached.insert_range(make_pointer_range(next->phis()));
      if (!post_dominators.dominates(next, origin.lookup_or(reached[i], block))) {
        origin.try_emplace(next->getTerminator(), origin.lookup_or(reached[i], block));
        reached.insert(next->getTerminator());
      }
    }
  }
  return false;
}

}  // namespace weft::compiler
