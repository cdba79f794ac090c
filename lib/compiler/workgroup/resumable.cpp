// Assumes: the code of one row of lanes, which starts at a multiple of its width, with only uniform branches. Private
// objects are kept for each work-item, so a tile has no state but its registers.
// Leaves: variables for the values that are live where it yields, for SROA to promote. Control flow may be irreducible.
#include "lib/compiler/workgroup/resumable.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/waiting.h"
#include "lib/compiler/workgroup/crossing.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Enough that a loop which polls but does not wait seldom yields.
constexpr unsigned kTurnsBeforeYielding = 64;

/// Gives each loop that polls a new, empty block on its back edge.
SmallVector<BasicBlock*> split_back_edges(Function& function) {
  const ControlStructure structure(function);
  SmallSetVector<const Loop*, 4> loops;
  for (const Instruction& instruction : instructions(function)) {
    if (!polls(instruction)) continue;
    const Loop* loop = structure.loops().getLoopFor(instruction.getParent());
    for (; loop != nullptr; loop = loop->getParentLoop()) loops.insert(loop);
  }
  const auto edges =
      to_vector(map_range(loops, [](const Loop* loop) { return std::pair(loop->getLoopLatch(), loop->getHeader()); }));
  return to_vector(map_range(edges, [](auto edge) { return SplitBlockPredecessors(edge.second, edge.first, ""); }));
}

SmallVector<AllocaInst*> demote_live_values(Function& function, ArrayRef<BasicBlock*> pauses) {
  SmallVector<Instruction*> live;
  for (Instruction& instruction : instructions(function)) {
    const auto blocks = live_in_blocks(instruction);
    if (!isa<AllocaInst>(instruction) && any_of(pauses, [&](BasicBlock* pause) { return blocks.contains(pause); })) {
      live.push_back(&instruction);
    }
  }
  return to_vector(map_range(live, [](Instruction* value) { return DemoteRegToStack(*value); }));
}

}  // namespace

void make_resumable(const TileCode& code, Scratch& scratch) {
  Function& function = *code.function;
  LLVMContext& context = function.getContext();
  const auto new_block = [&] { return BasicBlock::Create(context, "", &function); };
  const SmallVector<BasicBlock*> pauses = split_back_edges(function);
  // Loads of the variables go into the second halves.
  const auto resumptions =
      to_vector(map_range(pauses, [](BasicBlock* pause) { return pause->splitBasicBlock(pause->begin()); }));
  const SmallVector<AllocaInst*> variables = demote_live_values(function, pauses);

  BasicBlock* start = &function.getEntryBlock();
  IRBuilder<> builder(BasicBlock::Create(context, "", &function, start));
  for (Instruction& instruction : make_early_inc_range(*start)) {
    if (isa<AllocaInst>(instruction)) instruction.moveBefore(*builder.GetInsertBlock(), builder.GetInsertPoint());
  }
  Type* word = builder.getInt32Ty();
  Value* turns = builder.CreateAlloca(word);
  builder.CreateStore(builder.getInt32(0), turns);

  // The tile has the shares of all its lanes, from that of the first.
  StructType* saved = StructType::get(
      context, to_vector(map_range(variables, [](const AllocaInst* variable) { return variable->getAllocatedType(); })),
      true);
  const auto reserve = [&](std::uint64_t bytes) {
    return scratch.kept_element(builder, scratch.reserve(true, bytes, Align(4)),
                                ArrayType::get(builder.getInt8Ty(), bytes));
  };
  Value* frame = reserve(divideCeil(function.getDataLayout().getTypeAllocSize(saved), code.tile.width));
  Value* state = reserve(4);  // The status that it finished with, or `kYielded` plus the place where it paused.
  for (BasicBlock& block : function) {
    if (auto* exit = dyn_cast_or_null<ReturnInst>(block.getTerminator())) {
      IRBuilder<>(exit).CreateStore(exit->getReturnValue(), state);
    }
  }

  BasicBlock* resume = new_block();
  builder.CreateCondBr(create_primitive(builder, Primitive::kResuming, builder.getInt1Ty()), resume, start);
  builder.SetInsertPoint(resume);
  for (const auto [i, variable] : enumerate(variables)) {
    Value* field = builder.CreateStructGEP(saved, frame, i);
    builder.CreateStore(builder.CreateAlignedLoad(variable->getAllocatedType(), field, Align(1)), variable);
  }
  Value* status = builder.CreateLoad(word, state);
  SwitchInst* choice = builder.CreateSwitch(status, new_block());
  ReturnInst::Create(context, status, choice->getDefaultDest());

  BasicBlock* yield = new_block();
  builder.SetInsertPoint(yield);
  PHINode* place = builder.CreatePHI(word, pauses.size());
  builder.CreateStore(place, state);
  for (const auto [i, variable] : enumerate(variables)) {
    Value* value = builder.CreateLoad(variable->getAllocatedType(), variable);
    builder.CreateAlignedStore(value, builder.CreateStructGEP(saved, frame, i), Align(1));
  }
  builder.CreateRet(builder.getInt32(kYielded));

  for (const auto [i, pause, resumption] : enumerate(pauses, resumptions)) {
    pause->getTerminator()->eraseFromParent();
    builder.SetInsertPoint(pause);
    Value* count = builder.CreateAdd(builder.CreateLoad(word, turns), builder.getInt32(1));
    builder.CreateStore(count, turns);
    builder.CreateCondBr(builder.CreateICmpEQ(count, builder.getInt32(kTurnsBeforeYielding)), yield, resumption,
                         MDBuilder(context).createUnlikelyBranchWeights());
    place->addIncoming(builder.getInt32(kYielded + i), pause);
    choice->addCase(builder.getInt32(kYielded + i), resumption);
  }
}

}  // namespace weft::compiler
