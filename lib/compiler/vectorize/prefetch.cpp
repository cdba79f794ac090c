// Assumes: a region of a kernel whose groups have the same size, and are run in rising order along dimension 0.
// Leaves: before each contiguous global access whose address jumps from one group to the next, a prefetch of what a
// later group will touch there. Hardware follows runs of lines, but not a tile's walk down a column.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/vectorize/passes.h"
#include "weft/kernel_info.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr unsigned kGroupsAhead = 2;

/// An address computation for the same work-item of a later group.
class LaterGroup {
 public:
  LaterGroup(Instruction& access, unsigned group_width)
      : builder_(&access), region_(*access.getFunction()), group_width_(group_width) {}

  bool jumps() const { return jumps_; }

  /// Null if it depends on anything but ids and arguments.
  Value* translate(Value* value) {
    if (value == region_.getArg(kGroupId)) return jumps_ = true, advance(value, kGroupsAhead);
    if (value == region_.getArg(kGlobalId)) return advance(value, kGroupsAhead * group_width_);
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr || instruction->hasMetadata(LLVMContext::MD_invariant_load)) return value;
    if (isa<PHINode, LoadInst>(instruction) || !isSafeToSpeculativelyExecute(instruction) || ++visited_ > 32)
      return nullptr;
    const auto operands =
        to_vector(map_range(instruction->operands(), [&](Value* operand) { return translate(operand); }));
    if (is_contained(operands, nullptr)) return nullptr;
    Instruction* copy = builder_.Insert(instruction->clone());
    for (auto [use, operand] : zip(copy->operands(), operands)) use.set(operand);
    copy->dropPoisonGeneratingFlags();
    return copy;
  }

 private:
  Value* advance(Value* id, unsigned amount) { return builder_.CreateAdd(id, ConstantInt::get(id->getType(), amount)); }

  IRBuilder<> builder_;
  Function& region_;
  unsigned group_width_;
  unsigned visited_ = 0;
  bool jumps_ = false;
};

}  // namespace

void prefetch_later_groups(Function& region, const Tile& tile, unsigned group_width) {
  const ControlStructure structure(region);
  const Shapes shapes(structure, tile);
  for (Instruction* access : to_vector(make_pointer_range(instructions(region)))) {
    Value* pointer = getLoadStorePointerOperand(access);
    if (pointer == nullptr || space_of(*pointer) != AddressSpace::kGlobal ||
        structure.loops().getLoopFor(access->getParent()) != nullptr || !shapes.of(pointer).strided()) {
      continue;
    }
    LaterGroup later(*access, group_width);
    Value* address = later.translate(pointer);
    if (address == nullptr || !later.jumps()) continue;
    IRBuilder<> builder(access);
    builder.CreateIntrinsic(
        Intrinsic::prefetch, {address->getType()},
        {address, builder.getInt32(isa<StoreInst>(access) ? 1 : 0), builder.getInt32(3), builder.getInt32(1)});
  }
  remove_dead_code(region);
}

}  // namespace weft::compiler
