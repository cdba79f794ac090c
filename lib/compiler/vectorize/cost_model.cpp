// A turn takes as long as the larger of its instructions' throughput and the part of their dependency chain that the
// CPU cannot overlap with other work. A larger tile shares uniform work and hides latency, until its values no longer
// fit in registers or its lanes wait for each other. Arithmetic is priced by LLVM's tables for the target.
#include "lib/compiler/vectorize/cost_model.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

#include <cmath>
#include <functional>
#include <numeric>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/guess.h"
#include "lib/compiler/vectorize/passes.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/tile_builder.h"
#include "weft/kernel_info.h"

namespace weft::compiler {
using namespace llvm;

namespace {

// In cycles.
constexpr double kSimpleOperation = 0.27;
constexpr double kVectorOperation = 0.4;
constexpr double kShuffle = 0.6;
constexpr double kLoad = 0.5;
constexpr double kGlobalLoad = 0.8;
constexpr double kStore = 1;
constexpr double kCacheLine = 12;
constexpr double kLaneAccess = 1.3;  // Finding one lane's address, and moving its element.
constexpr double kEviction = 2;
constexpr double kSpill = 0.35;
constexpr double kWholeSpill = 2.5;  // A store and a load that nothing hides.
constexpr double kCall = 25;
constexpr double kGatherLatency = 26;
constexpr double kMisprediction = 14;
constexpr double kTileOverhead = 1.5;

/// The part of a lane's access that is not finding its address.
constexpr double kShareOfMoving = 0.4;

constexpr unsigned kAddressRegisters = 8;

constexpr double kTurnsOfALoop = 24;

/// A usual first-level cache. Lanes whose addresses are a multiple of a way apart compete for one set of it.
constexpr std::int64_t kCacheWayBytes = 4096;
constexpr std::int64_t kCacheWays = 8;

/// When the values that a loop carries fill all registers and more are needed, LLVM spills far more than it must.
constexpr double kCrowdedShare = 0.6;

/// The instructions that a CPU has in flight, and can overlap from one turn or tile to the next.
constexpr double kWindow = 50;
constexpr double kImperfectOverlap = 0.5;

bool is_rotation(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call != nullptr && is_contained({Intrinsic::fshl, Intrinsic::fshr}, call->getIntrinsicID());
}

class Model {
 public:
  Model(const ControlStructure& structure, const Shapes& shapes, const Tile& tile, const Machine& machine)
      : structure_(structure), shapes_(shapes), tile_(tile), machine_(machine) {}

  Estimate run() {
    const double cycles = level_cycles(nullptr);
    return {cycles + (tile_.width == 1 ? 2 * kSimpleOperation : kTileOverhead), instructions_};
  }

 private:
  bool is_vector(const Value* value) const { return tile_.width > 1 && shapes_.of(value).varying(); }
  double rows(const Value* value) const { return shapes_.of(value).by_row ? tile_.rows : 1; }

  /// For one row of a varying value.
  double registers(const Type* type) const {
    const unsigned bits = type->isPtrOrPtrVectorTy()                               ? 64
                          : type->isIntOrIntVectorTy(1) || type->isAggregateType() ? 32
                                                                                   : type->getScalarSizeInBits();
    return std::ceil(1.0 * bits * length_of(type) * tile_.width / machine_.vector_bits());
  }

  double listed_cost(const Instruction& instruction, unsigned width) const {
    const auto wide = [&](Type* type) { return width == 1 ? type : TileBuilder::wide_type(type, width); };
    const TargetTransformInfo& costs = machine_.costs();
    constexpr auto kKind = TargetTransformInfo::TCK_RecipThroughput;
    InstructionCost cost = InstructionCost::getInvalid();
    if (isa<BinaryOperator>(instruction) && !instruction.getType()->isIntOrIntVectorTy(1)) {
      TargetTransformInfo::OperandValueInfo operand = TargetTransformInfo::getOperandInfo(instruction.getOperand(1));
      if (!operand.isConstant() && shapes_.of(instruction.getOperand(1)).same_in_lanes())
        operand.Kind = TargetTransformInfo::OK_UniformValue;
      if (instruction.isIntDivRem() && !operand.isConstant()) {
        return width * length_of(instruction.getType()) *
               (width > 1 && instruction.getType()->getScalarSizeInBits() <= 32 ? (operand.isUniform() ? 0.6 : 2) : 7);
      }
      const auto operands = to_vector_of<const Value*>(instruction.operands());
      cost = costs.getArithmeticInstrCost(instruction.getOpcode(), wide(instruction.getType()), kKind, {}, operand,
                                          operands);
    } else if (isa<CastInst>(instruction)) {
      cost = costs.getCastInstrCost(instruction.getOpcode(), wide(instruction.getType()),
                                    wide(instruction.getOperand(0)->getType()),
                                    TargetTransformInfo::CastContextHint::None, kKind);
    } else if (const auto* call = dyn_cast<IntrinsicInst>(&instruction);
               call != nullptr && isTriviallyVectorizable(call->getIntrinsicID())) {
      SmallVector<Type*> types;
      for (const auto [i, operand] : enumerate(call->args())) {
        types.push_back(isVectorIntrinsicWithScalarOpAtArg(call->getIntrinsicID(), i, nullptr)
                            ? operand->getType()
                            : wide(operand->getType()));
      }
      if (is_rotation(*call)) {
        if (width == 1 && !call->getType()->isVectorTy()) return kSimpleOperation;
        return (machine_.has_vector_rotation() ? 1 : 3) * kVectorOperation * registers(call->getType());
      }
      cost = costs.getIntrinsicInstrCost({call->getIntrinsicID(), wide(call->getType()), types}, kKind);
    }

    const Type* type = isa<CmpInst>(instruction) ? instruction.getOperand(0)->getType() : instruction.getType();
    const double units = cost.isValid() ? static_cast<double>(cost.getValue()) : width == 1 ? 1 : registers(type);
    return units * (type->isFPOrFPVectorTy() ? kVectorOperation : kSimpleOperation);
  }

  double access_cost(const Instruction& access, bool masked) const {
    const Value* pointer = getLoadStorePointerOperand(&access);
    Type* type = getLoadStoreType(&access);
    const bool global = space_of(*pointer) == AddressSpace::kGlobal;
    const double unit = isa<StoreInst>(access) ? kStore : global ? kGlobalLoad : kLoad;
    const Shape shape = shapes_.of(pointer);
    const auto bytes = static_cast<std::int64_t>(access.getDataLayout().getTypeStoreSize(type));
    const double pieces = std::ceil(8.0 * static_cast<double>(bytes) / machine_.vector_bits());
    const bool contiguous = shape.step() == bytes || shape.step() == -bytes;
    const bool in_loop = structure_.loops().getLoopFor(access.getParent()) != nullptr;
    // A loop's next turn is in another cache line, so the part of this one that the tile leaves is fetched again.
    // Lines that lie together arrive faster than their number says.
    const double lines = std::ceil(static_cast<double>(bytes * tile_.width) / kLineBytes);
    const double line = global && contiguous && in_loop ? kCacheLine * std::sqrt(lines) : 0;
    if (tile_.width == 1 || shape.same_in_lanes())
      return std::max(line, (isa<StoreInst>(access) ? kStore : kLoad) * pieces);
    if (contiguous) return std::max(line, registers(type) * (unit + (masked ? kVectorOperation : 0)));
    if (exchange_distance(access, shapes_, tile_) != nullptr) return registers(type) * (unit + 2 * kShuffle);
    if (!masked && lanes_for_each_element(access, shapes_, tile_) != 0) return registers(type) * (unit + kShuffle);
    const double spread = static_cast<double>(shape.step()) / static_cast<double>(bytes);
    if (isa<LoadInst>(access) && spread > 0 && spread <= 4 &&
        (!masked || machine_.has_masked_load(type->getScalarType())))
      return registers(type) * spread * (unit + (masked ? 3 : 1) * kShuffle);
    // The addresses of more lanes no longer fit in registers.
    const double crowding =
        1 + 0.12 * std::log2(std::max(1U, tile_.width / std::min(machine_.lanes(), kAddressRegisters)));
    const std::int64_t sets =
        kCacheWayBytes / std::max<std::int64_t>(std::gcd(shape.step(), kCacheWayBytes), kLineBytes);
    const bool evicts = shape.strided() && in_loop && tile_.width > sets * kCacheWays;
    const double lane = kLaneAccess * (shape.strided() && !masked ? 0.75 : crowding) + (evicts ? kEviction : 0);
    if (isa<LoadInst>(access) && !type->isVectorTy() && machine_.has_fast_gather(type))
      return std::max(tile_.width, machine_.lanes()) * kLoad * 1.5;
    return tile_.width * (pieces * (isa<StoreInst>(access) ? kStore - kLoad : 0) + lane + (masked ? 1.1 : 0));
  }

  /// Whether the lanes of a gather or a scatter have the same indices in each row.
  bool rows_share_indices(const Instruction& access) const {
    const auto* address = dyn_cast<GetElementPtrInst>(getLoadStorePointerOperand(&access));
    return address != nullptr && is_vector(address) && none_of(address->operands(), [&](const Value* operand) {
             return is_vector(operand) && shapes_.of(operand).by_row;
           });
  }

  double cost(const Instruction& instruction, bool masked) const {
    if (isa<LoadInst, StoreInst>(instruction)) {
      const bool by_row =
          any_of(instruction.operands(), [&](const Value* operand) { return shapes_.of(operand).by_row; });
      const double repeats = by_row ? tile_.rows - 1 : 0;
      return access_cost(instruction, masked) * (1 + repeats * (rows_share_indices(instruction) ? kShareOfMoving : 1));
    }
    const Primitive primitive = primitive_of(&instruction);
    if (primitive != Primitive::kNone) return primitive == Primitive::kSurely || crosses_lanes(primitive) ? 1 : 0;
    if (instruction.isTerminator()) return kSimpleOperation;
    if (instruction.mayReadOrWriteMemory()) return tile_.items() * (tile_.width == 1 ? 1.5 : 2);
    const bool vector = is_vector(&instruction);
    const double copies = rows(&instruction);
    if (isa<PHINode>(instruction)) {
      return vector && shapes_.is_join(instruction.getParent())
                 ? copies * registers(instruction.getType()) * kVectorOperation
                 : 0;
    }
    if (isa<GetElementPtrInst, FreezeInst, BitCastInst>(instruction)) return 0;
    if (isa<CallInst>(instruction) && !isa<IntrinsicInst>(instruction)) {
      return copies * kCall * (vector ? std::ceil(1.0 * tile_.width / machine_.lanes()) : 1);
    }
    // Most arithmetic on ids ends up in addressing modes and loop counters.
    if (!vector) {
      const Shape shape = shapes_.of(&instruction);
      const bool finds_row = shape.by_row && instruction.getType()->isIntegerTy(64) && !instruction.isIntDivRem();
      return copies * listed_cost(instruction, 1) * (shape.strided() || finds_row ? 0.3 : 1);
    }
    if (isa<ExtractElementInst, InsertElementInst>(instruction))
      return copies * 2 * kShuffle * registers(instruction.getType()->getScalarType());
    if (isa<ShuffleVectorInst>(instruction)) return copies * kShuffle * registers(instruction.getType());
    return copies * listed_cost(instruction, tile_.width);
  }

  /// The vector registers that `value` takes while it is live in `block`.
  double pressure_of(const Value* value) const {
    if (value->getType()->isVoidTy() || isa<GetElementPtrInst, BasicBlock>(value)) return 0;
    if (is_vector(value) ||
        (tile_.width == 1 && (value->getType()->isFPOrFPVectorTy() || value->getType()->isVectorTy()))) {
      return rows(value) * registers(value->getType());
    }
    return value->getType()->isFPOrFPVectorTy() && !isa<Constant>(value) ? rows(value) * 0.5 : 0;
  }

  /// The share of the values at the block's fullest point that do not fit in registers.
  double spilled_share(const BasicBlock& block, bool masked) const {
    SmallPtrSet<const Value*, 32> live;
    // A mask, and a result that lanes are blended into.
    double pressure = masked ? 2.0 * tile_.items() / machine_.lanes() : 0;
    const auto make_live = [&](const Value* value) {
      // What comes from outside the loop can be an operand in memory.
      const auto* source = dyn_cast<Instruction>(value);
      const bool outside = source == nullptr || (source->getParent() != &block && !isa<PHINode>(source));
      if (live.insert(value).second) pressure += pressure_of(value) * (outside ? 0.5 : 1);
    };
    for (const Instruction& instruction : block) {
      if (instruction.isUsedOutsideOfBlock(&block) || any_of(instruction.users(), IsaPred<PHINode>))
        make_live(&instruction);
    }
    double most = pressure;
    for (const Instruction& instruction : reverse(block)) {
      if (isa<PHINode>(instruction)) break;
      if (live.contains(&instruction)) pressure -= pressure_of(&instruction);
      for (const Value* operand : instruction.operands()) {
        // A load with one use folds into it.
        if (!isa<LoadInst>(operand) || !operand->hasOneUse() || rows(operand) < rows(&instruction)) make_live(operand);
      }
      most = std::max(most, pressure);
    }
    if (most <= machine_.vector_registers()) return 0;
    double carried = 0;
    for (const PHINode& phi : block.phis()) carried += pressure_of(&phi);
    const bool crowded = structure_.loops().isLoopHeader(&block) && carried >= machine_.vector_registers();
    return std::max(crowded ? kCrowdedShare : 0, 1 - machine_.vector_registers() / most);
  }

  /// The longest chain of latencies in `blocks`: from their phis back to them if `carried`, else anywhere.
  double longest_chain(ArrayRef<const BasicBlock*> blocks, bool carried) const {
    DenseMap<const Value*, double> finish;
    double longest = 0;
    for (const BasicBlock* block : blocks) {
      for (const Instruction& instruction : *block) {
        const bool is_source =
            !carried || (block == blocks.front() && isa<PHINode>(instruction) && shapes_.of(&instruction).varying());
        double start = is_source ? 0 : -1;
        for (const Value* operand : instruction.operands()) start = std::max(start, finish.lookup_or(operand, -1));
        if (start < 0) continue;
        finish[&instruction] =
            start + (isa<LoadInst>(instruction) && is_vector(instruction.getOperand(0)) ? kGatherLatency
                                                                                        : latency(instruction));
        if (!carried || any_of(instruction.users(), IsaPred<PHINode>))
          longest = std::max(longest, finish[&instruction]);
      }
    }
    return longest;
  }

  double block_cycles(const BasicBlock& block) {
    const bool masked = tile_.width > 1 && shapes_.is_masked(&block);
    const bool in_loop = structure_.loops().getLoopFor(&block) != nullptr;
    double throughput = 0;
    double spill = 0;
    for (const Instruction& instruction : block) {
      // What is uniform outside loops is computed once for the group.
      if (!in_loop && shapes_.of(&instruction).uniform() && !is_effect(instruction)) continue;
      throughput += cost(instruction, masked);
      const bool is_gathered = isa<LoadInst>(instruction) && is_vector(instruction.getOperand(0));
      if (isa<PHINode>(instruction) || is_gathered) {
        spill += pressure_of(&instruction) * kWholeSpill;
      } else if (!isa<LoadInst>(instruction)) {
        spill += pressure_of(&instruction) * kSpill;
      }
    }
    instructions_ += throughput / kVectorOperation;
    return throughput + spill * spilled_share(block, masked);
  }

  /// How often `to` runs for each run of `from`.
  double share(const Node& from, const Node& to) const {
    const auto is_rare = [&](const Node* next) {
      return is_unlikely(*next->block) || is_unlikely(*from.block, *next->block);
    };
    if (is_rare(&to)) return 0.02;
    const auto likely = count_if(from.successors, std::not_fn(is_rare));
    // A tile takes both sides of a divergent branch, and even a single work-item seldom fails a bounds check.
    const bool checks_bounds = !depends_on_data(from) && is_contained(from.successors, from.post_dominator);
    if (shapes_.diverges(from) && (tile_.width > 1 || checks_bounds)) return 0.95;
    return 1.0 / static_cast<double>(likely);
  }

  double level_cycles(const Loop* loop) {
    const ArrayRef<Node*> level = structure_.level(loop);
    SmallVector<double> runs(level.size());
    runs.front() = 1;
    double cycles = 0;
    double in_loops = 0;
    SmallVector<const BasicBlock*> usual;
    for (const Node* node : level) {
      double& count = runs[node->index];
      if (node->dominator != nullptr) {
        const double most = runs[node->dominator->index];
        count = node->dominator->post_dominator == node ? most : std::min(count, most);
      }
      for (const Node* next : node->successors) runs[next->index] += count * share(*node, *next);
      if (node->inner != nullptr) {
        in_loops += count * loop_cycles(*node);
        continue;
      }
      cycles += count * block_cycles(*node->block);
      if (count > 0.4) usual.push_back(node->block);
      if (depends_on_data(*node) && node->successors.size() > 1)
        cycles += count * kMisprediction * (tile_.width == 1 ? 0.15 : 0.05);
    }
    const double size = cycles / kVectorOperation;
    const double stalled = longest_chain(usual, false) * size / (size + kWindow);
    return in_loops + std::max(cycles, stalled) + kImperfectOverlap * std::min(cycles, stalled);
  }

  bool depends_on_data(const Node& node) const {
    const auto* test = dyn_cast_or_null<Instruction>(branch_condition(*node.block));
    return test != nullptr &&
           any_of(test->operands(), [&](const Value* operand) { return shapes_.of(operand).varying(); });
  }

  double loop_cycles(const Node& loop) {
    SmallVector<const BasicBlock*> blocks;
    bool uneven = false;
    for (const Node* node : structure_.level(loop.inner)) {
      if (node->inner != nullptr || is_unlikely(*node->block)) continue;
      blocks.push_back(node->block);
      uneven |= loop.inner->isLoopExiting(node->block) && depends_on_data(*node);
    }
    double turn = level_cycles(loop.inner);
    if (uneven && tile_.width > 1) turn += 3 * kVectorOperation * tile_.items() / machine_.lanes() + 1;
    turn = std::max(turn, longest_chain(blocks, true));
    // A tile goes round as often as its slowest work-item.
    const double waiting = uneven ? 1 + 0.2 * std::log2(tile_.items()) : 1;
    return kTurnsOfALoop / getIntLoopAttribute(loop.inner, kUnrolledBy, 1) * waiting * turn +
           (uneven ? kMisprediction : 0);
  }

  const ControlStructure& structure_;
  const Shapes& shapes_;
  const Tile& tile_;
  const Machine& machine_;
  double instructions_ = 0;
};

}  // namespace

bool is_slow_arithmetic(const Instruction& instruction) {
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return instruction.getOpcode() == Instruction::FDiv || instruction.isIntDivRem() ||
         (call != nullptr && call->getIntrinsicID() == Intrinsic::sqrt);
}

double latency(const Instruction& instruction) {
  if (isa<PHINode, GetElementPtrInst, FreezeInst, BitCastInst>(instruction)) return 0;
  if (is_slow_arithmetic(instruction)) return 14;
  if (isa<LoadInst>(instruction)) return 6;
  if (isa<SelectInst>(instruction)) return 1;
  if (is_rotation(instruction)) return 2;
  return instruction.getType()->isFPOrFPVectorTy() || instruction.getOpcode() == Instruction::Mul ? 4 : 1;
}

Estimate estimate(const ControlStructure& structure, const Shapes& shapes, const Tile& tile, const Machine& machine) {
  return Model(structure, shapes, tile, machine).run();
}

}  // namespace weft::compiler
