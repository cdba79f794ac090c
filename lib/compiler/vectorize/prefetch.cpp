// Assumes: a region; for later groups, that groups have the same size and are run in rising order along dimension 0.
// Leaves: before each contiguous global access whose address jumps from one group or turn to the next, a prefetch of
// what a later one will touch there. Hardware follows runs of lines, but not a tile's walk down a column.
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/CheckedArithmetic.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/vectorize/cost_model.h"
#include "lib/compiler/vectorize/passes.h"
#include "weft/kernel_info.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr unsigned kGroupsAhead = 2;
constexpr std::int64_t kTurnsAhead = 4;
constexpr std::uint64_t kFewestTurns = 16;

/// A turn with more such accesses already keeps the memory busy.
constexpr unsigned kMostWalks = 8;

/// In bytes. Hardware follows shorter steps, but not from page to page.
constexpr std::int64_t kShortestStep = 4096;
constexpr std::int64_t kLongestStep = 1 << 30;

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

/// How much `value` grows in each turn of `loop`, if that is a constant. Nothing is taken to wrap.
std::optional<std::int64_t> growth(Value* value, const Loop& loop, unsigned depth = 0) {
  if (loop.isLoopInvariant(value)) return 0;
  if (depth > 8) return std::nullopt;
  auto* instruction = cast<Instruction>(value);
  const auto of = [&](Value* part) { return growth(part, loop, depth + 1); };
  const auto sum = [](std::optional<std::int64_t> a, std::optional<std::int64_t> b, std::int64_t times) {
    return a && b ? checkedMulAdd(*b, times, *a) : std::nullopt;
  };
  const APInt* constant = nullptr;
  Value* a = nullptr;
  Value* b = nullptr;
  if (auto* phi = dyn_cast<PHINode>(value)) {
    if (phi->getParent() != loop.getHeader() || loop.getLoopLatch() == nullptr) return std::nullopt;
    Value* next = phi->getIncomingValueForBlock(loop.getLoopLatch());
    if (match(next, m_Add(m_Specific(phi), m_APInt(constant)))) return constant->trySExtValue();
    APInt offset(64, 0);
    const auto* address = dyn_cast<GetElementPtrInst>(next);
    const bool advances = address != nullptr && address->getPointerOperand() == phi &&
                          address->accumulateConstantOffset(phi->getDataLayout(), offset);
    return advances ? offset.trySExtValue() : std::nullopt;
  }
  if (isa<SExtInst, ZExtInst, TruncInst>(value)) return of(instruction->getOperand(0));
  if (match(value, m_Add(m_Value(a), m_Value(b)))) return sum(of(a), of(b), 1);
  if (match(value, m_Mul(m_Value(a), m_APInt(constant)))) return sum(0, of(a), constant->trySExtValue().value_or(0));
  if (match(value, m_Shl(m_Value(a), m_APInt(constant)))) return sum(0, of(a), 1LL << constant->getLimitedValue(62));
  if (auto* address = dyn_cast<GetElementPtrInst>(value); address != nullptr && address->getNumIndices() == 1) {
    return sum(of(address->getPointerOperand()), of(address->getOperand(1)),
               address->getDataLayout().getTypeAllocSize(address->getSourceElementType()));
  }
  return std::nullopt;
}

void prefetch(IRBuilderBase& builder, Value* address, const Instruction& access) {
  builder.CreateIntrinsic(
      Intrinsic::prefetch, {address->getType()},
      {address, builder.getInt32(isa<StoreInst>(access) ? 1 : 0), builder.getInt32(3), builder.getInt32(1)});
}

/// Whether its counter, if it starts at zero, reaches a constant bound soon.
bool is_short(const Loop& loop) {
  const ICmpInst* test = loop.getLatchCmpInst();
  const auto* bound = test != nullptr ? dyn_cast<ConstantInt>(test->getOperand(1)) : nullptr;
  const std::int64_t step = bound != nullptr ? growth(test->getOperand(0), loop).value_or(0) : 0;
  return step > 0 && bound->getValue().udiv(step).ult(kFewestTurns);
}

}  // namespace

void prefetch_later_turns(Function& region, const Tile& tile) {
  const ControlStructure structure(region);
  const Shapes shapes(structure, tile);
  MapVector<const Loop*, SmallVector<std::pair<Instruction*, std::int64_t>>> walks;
  for (Instruction& access : instructions(region)) {
    Value* pointer = getLoadStorePointerOperand(&access);
    const Loop* loop = structure.loops().getLoopFor(access.getParent());
    if (pointer == nullptr || loop == nullptr || space_of(*pointer) != AddressSpace::kGlobal) continue;
    const std::int64_t stride = shapes.of(pointer).step();
    const std::int64_t step = growth(pointer, *loop).value_or(0);
    if (stride > 0 && stride <= kLineBytes / 4 && step >= kShortestStep && step <= kLongestStep)
      walks[loop].emplace_back(&access, step);
  }
  for (const auto& [loop, accesses] : walks) {
    if (accesses.size() > kMostWalks || is_short(*loop)) continue;
    for (const auto& [access, step] : accesses) {
      IRBuilder<> builder(access);
      Value* pointer = getLoadStorePointerOperand(access);
      for (std::int64_t offset = 0; offset < shapes.of(pointer).step() * tile.width; offset += kLineBytes)
        prefetch(builder, builder.CreatePtrAdd(pointer, builder.getInt64(kTurnsAhead * step + offset)), *access);
    }
  }
}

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
    prefetch(builder, address, *access);
  }
  remove_dead_code(region);
}

}  // namespace weft::compiler
