// The operations that look at all lanes at once: votes, shuffles, reductions, and atomics on one address.
#include <llvm/IR/PatternMatch.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/tile_builder.h"
#include "weft/lane_operation.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr TileBuilder::Row kOnlyRow{0, 1};

Value* apply(IRBuilderBase& builder, unsigned operation, Value* a, Value* b) {
  const bool real = a->getType()->isFPOrFPVectorTy();
  switch (operation) {
    case WEFT_ADD: return real ? builder.CreateFAdd(a, b) : builder.CreateAdd(a, b);
    case WEFT_MUL: return real ? builder.CreateFMul(a, b) : builder.CreateMul(a, b);
    case WEFT_MIN: return builder.CreateBinaryIntrinsic(real ? Intrinsic::minnum : Intrinsic::smin, a, b);
    case WEFT_MAX: return builder.CreateBinaryIntrinsic(real ? Intrinsic::maxnum : Intrinsic::smax, a, b);
    case WEFT_UNSIGNED_MIN: return builder.CreateBinaryIntrinsic(Intrinsic::umin, a, b);
    case WEFT_UNSIGNED_MAX: return builder.CreateBinaryIntrinsic(Intrinsic::umax, a, b);
    case WEFT_AND: return builder.CreateAnd(a, b);
    case WEFT_OR: return builder.CreateOr(a, b);
    default: return builder.CreateXor(a, b);
  }
}

/// Combines the active lanes of `value`, within clusters if `cluster` is a vector of their size.
Value* combine(TileBuilder& builder, Value* value, TileBuilder::Row row, unsigned operation, unsigned span,
               Value* cluster) {
  const unsigned width = builder.tile.width;
  Value* lanes = builder.vector(value, row.index);
  Value* identity = lane_identity(operation, lanes->getType());
  if (Value* mask = builder.mask(row)) lanes = builder.CreateSelect(mask, lanes, identity);
  Value* place = builder.lane_numbers(builder.getInt32Ty());
  const auto constant = [&](unsigned number) { return ConstantInt::get(place->getType(), number); };
  if (cluster == nullptr) cluster = constant(width);
  place = builder.CreateAnd(place, builder.CreateSub(cluster, constant(1)));
  const auto earlier = [&](unsigned distance) {
    Value* moved =
        shuffle(builder, lanes, identity, width, [&](unsigned i) { return i >= distance ? i - distance : width; });
    return builder.CreateSelect(builder.CreateICmpUGE(place, constant(distance)), moved, identity);
  };

  if (span == WEFT_SCAN_EXCLUSIVE) lanes = earlier(1);
  for (unsigned distance = 1; distance < width; distance *= 2) {
    if (span != WEFT_REDUCE) {
      lanes = apply(builder, operation, earlier(distance), lanes);
      continue;
    }
    Value* both = apply(builder, operation, lanes,
                        shuffle(builder, lanes, nullptr, width, [&](unsigned i) { return i ^ distance; }));
    lanes = builder.CreateSelect(builder.CreateICmpUGT(cluster, constant(distance)), both, lanes);
  }
  return lanes;
}

Value* shuffle_lanes(TileBuilder& builder, CallInst& call) {
  Value* value = call.getArgOperand(0);
  Value* source = call.getArgOperand(1);
  if (builder.shapes.of(value).uniform()) return builder.form(value, 0);
  Value* values = builder.CreateFreeze(builder.vector(value, 0));
  const unsigned last = builder.tile.width - 1;
  if (builder.shapes.of(source).uniform()) {
    return builder.CreateExtractElement(values, builder.CreateAnd(builder.form(source, 0), last));
  }
  return permute(builder, values, builder.CreateAnd(builder.CreateFreeze(builder.vector(source, 0)), last));
}

/// A test of the first and last lane that implies `comparison` for all, if the lanes are linear. Else null.
Value* surely_compares(TileBuilder& builder, ICmpInst& comparison, bool expected, unsigned row) {
  CmpInst::Predicate predicate = expected ? comparison.getPredicate() : comparison.getInversePredicate();
  Value* linear = comparison.getOperand(0);
  Value* bound = comparison.getOperand(1);
  if (builder.shapes.of(linear).same_in_lanes()) {
    std::swap(linear, bound);
    predicate = CmpInst::getSwappedPredicate(predicate);
  }
  const Shape shape = builder.shapes.of(linear);
  const std::int64_t limit = std::int64_t{1} << 20;
  if (!shape.strided() || !builder.shapes.of(bound).same_in_lanes() || linear->getType()->getScalarSizeInBits() < 32 ||
      shape.step() > limit || shape.step() < -limit || predicate == CmpInst::ICMP_EQ) {
    return nullptr;
  }
  Value* low = builder.form(linear, row);
  Value* high = builder.lane(linear, row, builder.getInt32(builder.tile.last_lane()));
  if (shape.step() < 0) std::swap(low, high);
  bound = builder.form(bound, row);
  if (predicate == CmpInst::ICMP_NE) {
    Value* distance = builder.CreateSub(bound, low);
    return builder.CreateICmpUGT(distance, builder.CreateSub(high, low));
  }
  Value* ordered = builder.CreateICmp(CmpInst::isSigned(predicate) ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, low, high);
  const bool below = ICmpInst::isLT(predicate) || ICmpInst::isLE(predicate);
  return builder.CreateAnd(ordered, builder.CreateICmp(predicate, below ? high : low, bound));
}

Value* surely(TileBuilder& builder, Value* condition, bool expected, unsigned row) {
  Value* a = nullptr;
  Value* b = nullptr;
  if (builder.shapes.of(condition).same_in_lanes()) {
    return builder.CreateICmpEQ(builder.CreateFreeze(builder.form(condition, row)), builder.getInt1(expected));
  }
  if (match(condition, m_Not(m_Value(a)))) return surely(builder, a, !expected, row);
  if (match(condition, m_LogicalOp(m_Value(a), m_Value(b)))) {
    Value* first = surely(builder, a, expected, row);
    Value* second = surely(builder, b, expected, row);
    return match(condition, m_LogicalAnd()) == expected ? builder.CreateAnd(first, second)
                                                        : builder.CreateOr(first, second);
  }
  if (auto* comparison = dyn_cast<ICmpInst>(condition)) {
    if (Value* test = surely_compares(builder, *comparison, expected, row)) return builder.CreateFreeze(test);
  }
  Value* lanes = builder.CreateFreeze(builder.vector(condition, row));
  return builder.CreateNot(builder.any(builder.only_live(expected ? builder.CreateNot(lanes) : lanes)));
}

Value* vote(TileBuilder& builder, Value* condition, bool needs_all) {
  const bool scalar = needs_all || builder.shapes.of(condition).same_in_lanes();
  Value* result = nullptr;
  for (unsigned row = 0; row < builder.rows_of(condition); ++row) {
    Value* next = needs_all ? surely(builder, condition, true, row) : builder.form(condition, row);
    result =
        result == nullptr ? next : builder.CreateBinOp(needs_all ? Instruction::And : Instruction::Or, result, next);
  }
  return scalar ? result : builder.any(builder.only_live(result));
}

std::optional<unsigned> lane_operation(AtomicRMWInst::BinOp operation) {
  switch (operation) {
    case AtomicRMWInst::Add:
    case AtomicRMWInst::Sub: return WEFT_ADD;
    case AtomicRMWInst::Min: return WEFT_MIN;
    case AtomicRMWInst::Max: return WEFT_MAX;
    case AtomicRMWInst::UMin: return WEFT_UNSIGNED_MIN;
    case AtomicRMWInst::UMax: return WEFT_UNSIGNED_MAX;
    case AtomicRMWInst::And: return WEFT_AND;
    case AtomicRMWInst::Or: return WEFT_OR;
    case AtomicRMWInst::Xor: return WEFT_XOR;
    default: return std::nullopt;
  }
}

}  // namespace

Value* widen_across_lanes(TileBuilder& builder, CallInst& call) {
  Value* operand = call.getArgOperand(0);
  switch (primitive_of(&call)) {
    case Primitive::kAny: return vote(builder, operand, false);
    case Primitive::kSurely: return vote(builder, operand, true);
    case Primitive::kShuffle: return shuffle_lanes(builder, call);
    case Primitive::kBallot: {
      Value* votes = builder.vector(operand, 0);
      if (Value* mask = builder.mask(kOnlyRow)) votes = builder.CreateLogicalAnd(mask, votes);
      return builder.CreateZExt(builder.CreateBitCast(votes, builder.getIntNTy(builder.tile.width)), call.getType());
    }
    default: {
      Value* lanes = combine(builder, operand, kOnlyRow, constant_operand(call, 1), constant_operand(call, 2),
                             builder.vector(call.getArgOperand(3), 0));
      return builder.shapes.of(&call).varying() ? lanes : builder.CreateExtractElement(lanes, std::uint64_t{0});
    }
  }
}

Value* widen_atomic_update(TileBuilder& builder, AtomicRMWInst& update, TileBuilder::Row row) {
  const std::optional<unsigned> operation = lane_operation(update.getOperation());
  if (!operation || !builder.shapes.of(update.getPointerOperand()).same_in_lanes() || builder.may_be_empty(row)) {
    add_remark(builder.context.remarks, update, Remark::Kind::kLaneByLane);
    return builder.for_each_lane(update, row, true);
  }
  // One update for all lanes; each lane sees what it would have seen had they come in order.
  Value* total = combine(builder, update.getValOperand(), row, *operation, WEFT_REDUCE, nullptr);
  total = builder.CreateExtractElement(total, std::uint64_t{0});
  Value* old = builder.broadcast(builder.copy(update, [&](Value* operand) {
    return operand == update.getPointerOperand() ? builder.form(operand, row.index) : total;
  }));
  Value* before = combine(builder, update.getValOperand(), row, *operation, WEFT_SCAN_EXCLUSIVE, nullptr);
  return update.getOperation() == AtomicRMWInst::Sub ? builder.CreateSub(old, before)
                                                     : apply(builder, *operation, old, before);
}

}  // namespace weft::compiler
