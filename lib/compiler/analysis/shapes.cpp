// An optimistic fixed point: values start unknown and only lose precision. Strides are exact in modular arithmetic,
// so they hold in inactive lanes too.
#include "lib/compiler/analysis/shapes.h"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/ranges.h"
#include "lib/compiler/analysis/waiting.h"
#include "weft/lane_operation.h"

namespace weft::compiler {
using namespace llvm;

namespace {

Shape merge(Shape a, Shape b) { return {a.stride == b.stride ? a.stride : std::nullopt, a.by_row || b.by_row}; }

/// The largest stride for which a tile of a small index stays clear of the ends of its type.
constexpr std::int64_t kSmallStride = 4096;

}  // namespace

Value* branch_condition(const BasicBlock& block) {
  const Instruction* terminator = block.getTerminator();
  if (const auto* choice = dyn_cast<SwitchInst>(terminator)) return choice->getCondition();
  const auto* branch = dyn_cast<BranchInst>(terminator);
  return branch != nullptr && branch->isConditional() ? branch->getCondition() : nullptr;
}

Shapes::Shapes(const ControlStructure& structure, std::optional<Tile> tile) : structure_(&structure), tile_(tile) {
  takes_turns_ = !tile && may_wait(*structure.blocks().front()->getParent());
  solve(structure.blocks());
}

Shapes::Shapes(Function& function, Tile tile) : tile_(tile) {
  solve(to_vector(ReversePostOrderTraversal<Function*>(&function)));
}

Shape Shapes::of(const Value* value) const {
  const auto* parameter = dyn_cast<Argument>(value);
  if (parameter == nullptr) return shapes_.lookup(value);
  if (is_marked_varying(*parameter)) return anything();
  const std::optional<unsigned> dimension = id_dimension(*parameter);
  if (!dimension) return {};
  if (!tile_) return anything();
  return {dimension == tile_->lane_dimension && tile_->width > 1 ? 1 : 0,
          dimension == tile_->row_dimension && tile_->rows > 1};
}

bool Shapes::has_shape(const Value* value) const {
  return isa<Instruction>(value) ? shapes_.contains(value) : !isa<UndefValue>(value);
}

Shape Shapes::add(Value* value) {
  auto* instruction = dyn_cast<Instruction>(value);
  if (instruction != nullptr && !shapes_.contains(value)) {
    for (Value* operand : instruction->operands()) add(operand);
    const Shape shape = infer(*instruction);
    shapes_[value] = shape;
  }
  return of(value);
}

bool Shapes::is_masked(const BasicBlock* block) const {
  for (const Node* node = &structure_->node(block);;) {
    if (is_partial(*node)) return true;
    if (node->dominator != nullptr) {
      node = node->dominator;
    } else if (node->level != nullptr) {
      node = &structure_->node(node->level);
      if (diverges(*node)) return true;
    } else {
      return false;
    }
  }
}

void Shapes::solve(ArrayRef<BasicBlock*> blocks) {
  for (bool changed = true; changed;) {
    changed = false;
    for (const BasicBlock* block : blocks) {
      for (const Instruction& instruction : *block) {
        // A phi stays unknown until a value reaches it.
        const auto is_known = [&](const Value* operand) { return has_shape(operand); };
        if (instruction.getType()->isVoidTy() ||
            (isa<PHINode>(instruction) && none_of(instruction.operands(), is_known)))
          continue;
        const Shape inferred = infer(instruction);
        const auto [known, is_new] = shapes_.try_emplace(&instruction, inferred);
        // Only a phi can meet its own past; all else follows from operands that have only lost precision.
        const Shape shape = isa<PHINode>(instruction) ? merge(known->second, inferred) : inferred;
        changed |= is_new || shape != known->second;
        known->second = shape;
      }
      const Value* condition = branch_condition(*block);
      if (structure_ != nullptr && condition != nullptr && !of(condition).uniform() &&
          !diverges(structure_->node(block))) {
        diverge(structure_->node(block));
        changed = true;
      }
    }
  }
}

// Labels each node with the successor of `node` that it is reached through. Where two labels meet is a join.
void Shapes::diverge(const Node& node) {
  if (!divergent_.insert(&node).second) return;
  if (node.inner != nullptr) {
    SmallVector<BasicBlock*> exits;
    node.inner->getUniqueExitBlocks(exits);
    joins_.insert_range(exits);
  }

  const ArrayRef<Node*> level = structure_->level(node.level);
  const std::size_t end = node.post_dominator != nullptr ? node.post_dominator->index + 1 : level.size();
  DenseMap<const Node*, const Node*> labels;
  for (const Node* later : level.slice(node.index + 1, end - node.index - 1)) {
    const Node* label = nullptr;
    for (const Node* from : later->predecessors) {
      const Node* incoming = from == &node ? later : labels.lookup(from);
      if (incoming == nullptr) continue;
      if (label != nullptr && label != incoming) {
        joins_.insert(later->block);
        incoming = later;
      }
      label = incoming;
    }
    if (label == nullptr) continue;
    labels[later] = label;
    if (later->dominator->post_dominator != later && later->dominator->index <= node.index) partial_.insert(later);
  }
  if (node.post_dominator == nullptr && node.level != nullptr) diverge(structure_->node(node.level));
}

Shape Shapes::infer_phi(const PHINode& phi) const {
  if (is_join(phi.getParent())) return anything();
  std::optional<Shape> shape;
  for (const Value* incoming : phi.incoming_values()) {
    if (has_shape(incoming)) shape = merge(shape.value_or(of(incoming)), of(incoming));
  }
  return shape.value_or(Shape{});
}

Shape Shapes::infer(const Instruction& instruction) const {
  if (const auto* phi = dyn_cast<PHINode>(&instruction)) return infer_phi(*phi);
  if (isa<AllocaInst, AtomicRMWInst, AtomicCmpXchgInst>(instruction)) return anything();
  // The lanes of a tile read at one time; the tiles of a group do not.
  if (const auto* load = dyn_cast<LoadInst>(&instruction); load != nullptr && !tile_) {
    if (!load->isSimple() || (takes_turns_ && !load->hasMetadata(LLVMContext::MD_invariant_load))) return anything();
  }
  if (const auto* call = dyn_cast<CallInst>(&instruction)) {
    if (const std::optional<Shape> shape = infer_call(*call)) return *shape;
  }

  Shape shape;
  bool same_in_lanes = true;
  for (const Value* operand : instruction.operands()) {
    const Shape other = of(operand);
    shape.by_row |= other.by_row;
    same_in_lanes &= other.same_in_lanes();
  }
  if (same_in_lanes) return shape;
  shape.stride = instruction.getType()->isIntOrPtrTy() && !instruction.getType()->isIntegerTy(1)
                     ? infer_stride(instruction)
                     : std::nullopt;
  if (shape.stride && instruction.getType()->isIntegerTy()) {
    shape.stride = SignExtend64(*shape.stride, std::min(64U, instruction.getType()->getIntegerBitWidth()));
  }
  return shape;
}

std::optional<Shape> Shapes::infer_call(const CallInst& call) const {
  const Primitive primitive = primitive_of(&call);
  if (!tile_ && (crosses_lanes(primitive) || primitive == Primitive::kSlot)) return anything();
  if (!tile_ && primitive == Primitive::kSurely) return of(call.getArgOperand(0));
  switch (primitive) {
    case Primitive::kBallot:
    case Primitive::kAny:
    case Primitive::kSurely: return Shape{};
    case Primitive::kSlot: return Shape{1, anything().by_row};
    case Primitive::kFirst: return Shape{0, of(call.getArgOperand(0)).by_row};
    case Primitive::kLinear:
      return Shape{static_cast<std::int64_t>(constant_operand(call, 1)), of(call.getArgOperand(0)).by_row};
    case Primitive::kShuffle:
      return of(call.getArgOperand(0)).uniform() || of(call.getArgOperand(1)).uniform() ? Shape{} : anything();
    case Primitive::kCombine: {
      const auto* cluster = dyn_cast<ConstantInt>(call.getArgOperand(3));
      const bool whole = cluster != nullptr && tile_ && cluster->getZExtValue() >= tile_->width;
      return whole && constant_operand(call, 2) == WEFT_REDUCE ? Shape{} : anything();
    }
    default: break;
  }
  if (!call.doesNotAccessMemory()) return anything();
  return std::nullopt;
}

std::optional<std::int64_t> Shapes::infer_stride(const Instruction& instruction) const {
  const auto shape = [&](unsigned index) { return of(instruction.getOperand(index)); };
  if (any_of(instruction.operands(), [&](const Value* operand) { return of(operand).varying(); })) return std::nullopt;
  const auto step = [&](unsigned index) { return static_cast<std::uint64_t>(shape(index).step()); };
  const auto constant = [&](unsigned index) {
    const auto* value = dyn_cast<ConstantInt>(instruction.getOperand(index));
    return value != nullptr && value->getBitWidth() <= 64 ? std::optional(value->getZExtValue()) : std::nullopt;
  };

  switch (instruction.getOpcode()) {
    case Instruction::Add: return step(0) + step(1);
    case Instruction::Sub: return step(0) - step(1);
    case Instruction::Mul:
      if (const auto factor = constant(1)) return step(0) * *factor;
      if (const auto factor = constant(0)) return step(1) * *factor;
      return std::nullopt;
    case Instruction::Shl:
      if (const auto count = constant(1); count && *count < 64) return step(0) << *count;
      return std::nullopt;
    case Instruction::Xor:
      if (const auto* bits = dyn_cast<ConstantInt>(instruction.getOperand(1)); bits != nullptr && bits->isMinusOne()) {
        return -step(0);
      }
      return std::nullopt;
    case Instruction::SExt:
    case Instruction::ZExt: {
      const std::int64_t stride = shape(0).step();
      const bool small = instruction.hasMetadata(kSmallIndex) && stride >= -kSmallStride && stride <= kSmallStride;
      if (small || never_wraps(instruction.getOperand(0), stride, isa<SExtInst>(instruction))) return stride;
      return std::nullopt;
    }
    case Instruction::IntToPtr:
      if (!instruction.getOperand(0)->getType()->isIntegerTy(64)) return std::nullopt;
      return step(0);
    case Instruction::Trunc:
    case Instruction::PtrToInt:
    case Instruction::AddrSpaceCast:
    case Instruction::Freeze: return step(0);
    case Instruction::Select:
      if (shape(0).same_in_lanes() && step(1) == step(2)) return step(1);
      return std::nullopt;
    case Instruction::GetElementPtr: {
      std::uint64_t stride = step(0);
      for (auto index = gep_type_begin(instruction); index != gep_type_end(instruction); ++index) {
        const Shape index_shape = of(index.getOperand());
        if (index_shape.same_in_lanes()) continue;
        if (!index.getOperand()->getType()->isIntegerTy(64)) return std::nullopt;
        stride += static_cast<std::uint64_t>(index_shape.step()) *
                  index.getSequentialElementStride(instruction.getDataLayout()).getFixedValue();
      }
      return stride;
    }
    default: return std::nullopt;
  }
}

}  // namespace weft::compiler
