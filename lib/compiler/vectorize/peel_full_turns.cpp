// Assumes: rotated loops.
// Leaves: before each loop like `for (i = id; i < n; i += step)`, a copy that runs while all lanes go on. The copy
// needs no mask; the original finishes the last turn for the lanes that have one.
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// In a longer loop, the masks are a small part of the work.
constexpr std::size_t kMaxLoopSize = 400;

bool ends_by_linear_test(const Loop& loop, const ControlStructure& structure, const Shapes& shapes) {
  const BasicBlock* latch = loop.getLoopLatch();
  if (loop.getExitingBlock() != latch || !isa<BranchInst>(latch->getTerminator()) ||
      !shapes.diverges(structure.node(latch)))
    return false;
  const auto* test = dyn_cast<ICmpInst>(branch_condition(*latch));
  std::size_t size = 0;
  for (const BasicBlock* block : loop.blocks()) size += block->size();
  return test != nullptr && size <= kMaxLoopSize &&
         none_of(test->operands(), [&](const Value* operand) { return shapes.of(operand).varying(); });
}

void peel(const Loop& loop) {
  BasicBlock* preheader = loop.getLoopPreheader();
  BasicBlock* header = loop.getHeader();
  BasicBlock* latch = loop.getLoopLatch();
  BasicBlock* exit = loop.getUniqueExitBlock();
  ValueToValueMapTy map;
  SmallVector<BasicBlock*> copies;
  for (BasicBlock* block : loop.blocks())
    map[block] = copies.emplace_back(CloneBasicBlock(block, map, "", header->getParent()));
  remapInstructionsInBlocks(copies, map);
  const auto copied = [&](Value* value) { return map.count(value) != 0 ? static_cast<Value*>(map[value]) : value; };
  auto* first = cast<BasicBlock>(copied(header));
  preheader->getTerminator()->replaceSuccessorWith(header, first);

  auto* branch = cast<BranchInst>(cast<BasicBlock>(copied(latch))->getTerminator());
  IRBuilder<> builder(branch);
  Value* goes_on =
      branch->getSuccessor(0) == first ? branch->getCondition() : builder.CreateNot(branch->getCondition());
  BasicBlock* between = BasicBlock::Create(header->getContext(), "last_turns", header->getParent());
  builder.CreateCondBr(create_primitive(builder, Primitive::kSurely, builder.getInt1Ty(), goes_on), first, between);
  branch->eraseFromParent();
  IRBuilder<>(between).CreateCondBr(goes_on, header, exit,
                                    MDBuilder(header->getContext()).createUnlikelyBranchWeights());

  header->replacePhiUsesWith(preheader, between);
  for (PHINode& phi : header->phis())
    phi.setIncomingValueForBlock(between, copied(phi.getIncomingValueForBlock(latch)));
  for (PHINode& phi : exit->phis()) phi.addIncoming(copied(phi.getIncomingValueForBlock(latch)), between);
}

}  // namespace

void peel_full_turns(Function& function, const Tile& tile) {
  const ControlStructure structure(function);
  const Shapes shapes(structure, tile);
  SmallVector<const Loop*> chosen;
  for (const Loop* loop : structure.loops().getLoopsInPreorder()) {
    if (!shapes.is_masked(loop->getLoopPreheader()) && ends_by_linear_test(*loop, structure, shapes))
      chosen.push_back(loop);
  }
  for (const Loop* loop : chosen) peel(*loop);
}

}  // namespace weft::compiler
