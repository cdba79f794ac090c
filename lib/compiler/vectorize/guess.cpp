#include "lib/compiler/vectorize/guess.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Support/KnownBits.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/ranges.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

constexpr std::int64_t kMaxStride = 1 << 16;

/// A period that is known only at run time is taken to be this long, or if less, this part of the dividend's range.
constexpr unsigned kAssumedPeriod = 32;
constexpr unsigned kAssumedPeriods = 4;

/// The widest tile in which `value` seldom straddles a multiple of `period`.
unsigned widest_within(const Value* period, const Value* value, std::int64_t stride) {
  const auto* constant = dyn_cast<ConstantInt>(period);
  if (constant == nullptr) {
    const std::uint64_t largest =
        lane_range(value).getUnsignedMax().getLimitedValue(kAssumedPeriod * kAssumedPeriods - 1);
    return (largest + 1) / kAssumedPeriods;
  }
  const std::uint64_t length = constant->getLimitedValue(1 << 30);
  return std::max(length & -length, bit_floor(length / 8)) / stride;
}

/// The index of an access to one element of an array that all lanes share; else null.
Value* element_index(const Instruction& access, const Shapes& shapes) {
  const auto* address = dyn_cast_or_null<GetElementPtrInst>(getLoadStorePointerOperand(&access));
  const bool is_element =
      address != nullptr &&
      access.getDataLayout().getTypeAllocSize(address->getResultElementType()) ==
          access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access)) &&
      all_of(drop_end(address->operands()), [&](const Value* operand) { return shapes.of(operand).same_in_lanes(); });
  return is_element ? address->getOperand(address->getNumIndices()) : nullptr;
}

Value* is_low_mask(IRBuilderBase& builder, Value* mask) {
  return builder.CreateIsNull(builder.CreateAnd(mask, builder.CreateAdd(mask, ConstantInt::get(mask->getType(), 1))));
}

}  // namespace

std::optional<bool> usual_outcome(Value* condition, const Shapes& shapes) {
  Value* a = nullptr;
  Value* b = nullptr;
  if (match(condition, m_Not(m_Value(a)))) {
    const std::optional<bool> outcome = usual_outcome(a, shapes);
    return outcome ? std::optional(!*outcome) : std::nullopt;
  }
  if (match(condition, m_LogicalOp(m_Value(a), m_Value(b)))) {
    const bool decisive = !match(condition, m_LogicalAnd());
    const std::optional<bool> first = usual_outcome(a, shapes);
    const std::optional<bool> second = usual_outcome(b, shapes);
    if (first == decisive || second == decisive) return decisive;
    return first == second ? first : std::nullopt;
  }
  const auto* comparison = dyn_cast<ICmpInst>(condition);
  if (comparison == nullptr || shapes.of(comparison).uniform() ||
      !comparison->getOperand(0)->getType()->isIntegerTy() ||
      any_of(comparison->operands(), [&](const Value* operand) { return shapes.of(operand).varying(); })) {
    return std::nullopt;
  }
  if (comparison->isEquality()) return comparison->getPredicate() == CmpInst::ICMP_NE;
  const auto* bound = dyn_cast<ConstantInt>(comparison->getOperand(1));
  if (bound == nullptr) return std::nullopt;
  ConstantRange range = lane_range(comparison->getOperand(0));
  // Of a value that could be anything, only that it is seldom negative or small is worth assuming.
  constexpr unsigned kUsualBits = 12;
  if (range.isFullSet())
    range = ConstantRange(APInt::getZero(range.getBitWidth()),
                          APInt::getLowBitsSet(range.getBitWidth(), std::min(kUsualBits, range.getBitWidth())));
  const auto size = [](const ConstantRange& set) { return (set.getUpper() - set.getLower()).roundToDouble(); };
  const double share =
      size(range.intersectWith(ConstantRange::makeExactICmpRegion(comparison->getPredicate(), bound->getValue()))) /
      size(range);
  if (bound->getValue().abs().ugt(16) && share < 0.5)
    return std::nullopt;  // A large bound is a size, which ids stay below.
  return share < 0.2 || share > 0.8 ? std::optional(share > 0.5) : std::nullopt;
}

Guesser::Ends Guesser::ends(IRBuilderBase& builder, Value* value) const {
  Value* first = create_primitive(builder, Primitive::kFirst, value->getType(), value);
  const std::int64_t span = shapes_.of(value).step() * tile_.last_lane();
  return {first, builder.CreateAdd(first, ConstantInt::get(value->getType(), span, true, true))};
}

Value* Guesser::linear(IRBuilderBase& builder, Value* base, const Value* like) const {
  return create_primitive(builder, Primitive::kLinear, base->getType(),
                          {base, builder.getInt64(shapes_.of(like).step())});
}

std::uint64_t lane_alignment(const Value* value, const Shapes& shapes, const Tile& tile, unsigned depth) {
  constexpr std::uint64_t kEnough = 1 << 20;
  const auto lowest = [](std::uint64_t number) { return std::uint64_t{1} << countr_zero(number | kEnough); };
  if (const auto* parameter = dyn_cast<Argument>(value)) {
    return shapes.of(value).strided() ? lowest(id_alignment(*parameter) | tile.width) : 1;
  }
  if (const auto* constant = dyn_cast<ConstantInt>(value))
    return lowest(constant->getValue().getLoBits(32).getZExtValue());
  const auto* instruction = dyn_cast<Instruction>(value);
  if (instruction == nullptr || depth > 6) return 1;
  const auto alignment = [&](const Value* part) { return lane_alignment(part, shapes, tile, depth + 1); };
  const auto operand = [&](unsigned i) { return alignment(instruction->getOperand(i)); };
  if (const auto* phi = dyn_cast<PHINode>(instruction)) {
    BinaryOperator* step = nullptr;
    Value* start = nullptr;
    Value* amount = nullptr;
    if (!matchSimpleRecurrence(phi, step, start, amount) || step->getOpcode() != Instruction::Add) return 1;
    return std::min(alignment(start), alignment(amount));
  }
  if (isa<TruncInst, SExtInst, ZExtInst>(instruction) || primitive_of(instruction) == Primitive::kFirst ||
      primitive_of(instruction) == Primitive::kLinear) {
    return operand(0);
  }
  switch (instruction->getOpcode()) {
    case Instruction::Add:
    case Instruction::Sub: return std::min(operand(0), operand(1));
    case Instruction::And: return std::max(operand(0), operand(1));
    case Instruction::Mul: return lowest(operand(0) * operand(1));
    case Instruction::Shl:
      return isa<ConstantInt>(instruction->getOperand(1))
                 ? lowest(operand(0) << (constant_operand(*instruction, 1) & 31))
                 : operand(0);
    default: return 1;
  }
}

unsigned lanes_for_each_element(const Instruction& load, const Shapes& shapes, const Tile& tile) {
  const auto* extension = dyn_cast_or_null<SExtInst>(element_index(load, shapes));
  if (!isa<LoadInst>(load) || extension == nullptr || !extension->hasMetadata(kSmallIndex)) return 0;
  Value* index = extension->getOperand(0);
  Value* id = nullptr;
  for (Value* other = nullptr; match(index, m_Add(m_Value(id), m_Value(other))); index = id) {
    if (shapes.of(id).same_in_lanes()) std::swap(id, other);
    if (!shapes.of(other).same_in_lanes()) return 0;
  }
  std::uint64_t shift = 0;
  const bool repeats = match(index, m_Shr(m_Value(id), m_ConstantInt(shift))) && shift < Log2_32(tile.width) &&
                       shapes.of(id).stride == 1 && never_wraps(id, 1, match(index, m_AShr(m_Value(), m_Value()))) &&
                       lane_alignment(id, shapes, tile) >= 1U << shift;
  return repeats ? 1 << shift : 0;
}

Value* exchange_distance(const Instruction& access, const Shapes& shapes, const Tile& tile) {
  Value* index = element_index(access, shapes);
  Value* id = nullptr;
  Value* distance = nullptr;
  if (index == nullptr || getLoadStoreType(&access)->isVectorTy() ||
      !match(index, m_ZExtOrSExtOrSelf(m_Xor(m_Value(id), m_Value(distance)))))
    return nullptr;
  if (shapes.of(id).same_in_lanes()) std::swap(id, distance);
  const bool exchanges = shapes.of(id).stride == 1 && shapes.of(distance).same_in_lanes() &&
                         lane_alignment(id, shapes, tile) >= tile.width && shapes.of(index).varying();
  return exchanges ? distance : nullptr;
}

std::optional<Guess> Guesser::guess(Instruction& instruction) {
  if (!instruction.getType()->isIntegerTy() || instruction.getType()->isIntegerTy(1) ||
      !shapes_.of(&instruction).varying()) {
    return std::nullopt;
  }
  const auto fits = [&](const Value* operand) {
    const Shape shape = shapes_.of(operand);
    return (!shape.varying() && shape.step() <= kMaxStride && shape.step() >= -kMaxStride) ||
           (isa<SelectInst>(instruction) && operand == instruction.getOperand(0));
  };
  if (!all_of(instruction.operands(), fits)) return std::nullopt;
  IRBuilder<> builder(&instruction);
  const std::optional<Guess> result = guess(builder, instruction);
  if (!result) return std::nullopt;
  if (result->widest < tile_.width) {
    if (isa<Constant>(instruction.getOperand(1))) narrower_ = std::max(narrower_, bit_floor(result->widest));
    return std::nullopt;
  }
  shapes_.add(result->value);
  if (result->condition != nullptr) shapes_.add(result->condition);
  return result;
}

std::optional<Guess> Guesser::guess(IRBuilderBase& builder, Instruction& instruction) {
  if (auto* select = dyn_cast<SelectInst>(&instruction)) return choice(builder, *select);
  if (instruction.getNumOperands() == 0 || instruction.getOperand(0)->getType()->getScalarSizeInBits() < 32)
    return std::nullopt;
  if (isa<SExtInst, ZExtInst>(instruction)) return extension(builder, cast<CastInst>(instruction));
  Value* a = instruction.getOperand(0);
  if (match(&instruction, m_Intrinsic<Intrinsic::abs>())) return Guess{a, builder.CreateIsNotNeg(a)};
  if (auto* extremum = dyn_cast<MinMaxIntrinsic>(&instruction)) {
    Value* b = extremum->getRHS();
    if (shapes_.of(a).same_in_lanes()) std::swap(a, b);
    if (!shapes_.of(b).same_in_lanes()) return std::nullopt;
    return Guess{a, builder.CreateICmp(CmpInst::getNonStrictPredicate(extremum->getPredicate()), a, b)};
  }
  auto* operation = dyn_cast<BinaryOperator>(&instruction);
  if (operation == nullptr) return std::nullopt;
  if (operation->isCommutative() && shapes_.of(a).same_in_lanes()) operation->swapOperands();
  if (shapes_.of(operation->getOperand(0)).step() <= 0 || !shapes_.of(operation->getOperand(1)).same_in_lanes())
    return std::nullopt;
  if (const std::optional<Guess> whole = whole_steps(builder, *operation)) return whole;
  if (operation->isIntDivRem()) return division(builder, *operation);
  if (const std::optional<Guess> certain = aligned(builder, *operation)) return certain;
  return bits(builder, *operation);
}

std::optional<Guess> Guesser::extension(IRBuilderBase& builder, CastInst& cast) {
  Value* source = cast.getOperand(0);
  auto [low, high] = ends(builder, source);
  Value* value = linear(builder, builder.CreateCast(cast.getOpcode(), low, cast.getType()), source);
  if (shapes_.of(source).step() < 0) std::swap(low, high);
  return Guess{value, builder.CreateICmp(isa<SExtInst>(cast) ? CmpInst::ICMP_SLE : CmpInst::ICMP_ULE, low, high)};
}

std::optional<Guess> Guesser::choice(IRBuilderBase& builder, SelectInst& select) {
  const auto* comparison = dyn_cast<ICmpInst>(select.getCondition());
  const auto is_linear = [&](const Value* value) { return !shapes_.of(value).varying(); };
  if (comparison == nullptr || !all_of(comparison->operands(), is_linear)) return std::nullopt;
  const auto preference = [&](const Value* arm) {
    return (shapes_.of(arm).step() > 0 ? 2 : 0) + (is_contained(comparison->operands(), arm) ? 1 : 0);
  };
  std::optional<bool> outcome = usual_outcome(select.getCondition(), shapes_);
  if (!outcome && preference(select.getTrueValue()) != preference(select.getFalseValue())) {
    outcome = preference(select.getTrueValue()) > preference(select.getFalseValue());
  }
  if (!outcome) return std::nullopt;
  if (*outcome) return Guess{select.getTrueValue(), select.getCondition()};
  return Guess{select.getFalseValue(), builder.CreateNot(select.getCondition())};
}

/// A division or a shift by a constant that divides the stride leaves a shorter stride, and one remainder.
std::optional<Guess> Guesser::whole_steps(IRBuilderBase& builder, BinaryOperator& operation) {
  constexpr std::uint64_t kMaxShift = 16;
  Value* dividend = operation.getOperand(0);
  const auto* constant = dyn_cast<ConstantInt>(operation.getOperand(1));
  const bool shifts = match(&operation, m_Shr(m_Value(), m_Value()));
  if (constant == nullptr || !(shifts || operation.isIntDivRem())) return std::nullopt;
  const std::uint64_t operand = constant->getLimitedValue(shifts ? kMaxShift + 1 : kMaxStride + 1);
  const auto divisor = static_cast<std::int64_t>(shifts ? 1 << operand : operand);
  const std::int64_t stride = shapes_.of(dividend).step();
  if (divisor == 0 || stride % divisor != 0) return std::nullopt;

  const auto [first, last] = ends(builder, dividend);
  Value* holds = builder.CreateAnd(builder.CreateICmpULE(first, last), builder.CreateIsNotNeg(last));
  Value* of_first = builder.CreateBinOp(operation.getOpcode(), first, operation.getOperand(1));
  if (match(&operation, m_IRem(m_Value(), m_Value()))) return Guess{of_first, holds};
  return Guess{create_primitive(builder, Primitive::kLinear, of_first->getType(),
                                {of_first, builder.getInt64(stride / divisor)}),
               holds};
}

std::optional<Guess> Guesser::division(IRBuilderBase& builder, BinaryOperator& operation) {
  Value* dividend = operation.getOperand(0);
  Value* divisor = operation.getOperand(1);
  const auto [first, last] = ends(builder, dividend);
  Value* quotient = builder.CreateUDiv(
      first, builder.CreateBinaryIntrinsic(Intrinsic::umax, divisor, ConstantInt::get(divisor->getType(), 1)));
  Value* multiple = builder.CreateMul(quotient, divisor);
  Value* holds = builder.CreateAnd(builder.CreateICmpULE(first, last),
                                   builder.CreateICmpULT(builder.CreateSub(last, multiple), divisor));
  const unsigned opcode = operation.getOpcode();
  if (opcode == Instruction::SDiv || opcode == Instruction::SRem) {
    holds = builder.CreateAnd(holds, builder.CreateIsNotNeg(builder.CreateOr(last, divisor)));
  }
  const bool is_quotient = opcode == Instruction::SDiv || opcode == Instruction::UDiv;
  return Guess{is_quotient ? quotient : builder.CreateSub(dividend, multiple), holds,
               widest_within(divisor, dividend, shapes_.of(dividend).step())};
}

/// When lane 0 is aligned to the tile's span, the lanes differ only in the bits below it.
std::optional<Guess> Guesser::aligned(IRBuilderBase& builder, BinaryOperator& operation) {
  Value* value = operation.getOperand(0);
  const auto* constant = dyn_cast<ConstantInt>(operation.getOperand(1));
  const std::uint64_t span = PowerOf2Ceil(shapes_.of(value).step() * tile_.last_lane() + 1);
  if (constant == nullptr || lane_alignment(value, shapes_, tile_) < span) return std::nullopt;
  const std::uint64_t operand = constant->getValue().getLoBits(63).getZExtValue();
  const std::uint64_t low_bits = operand & (span - 1);
  const auto of_first = [&] {
    return builder.CreateBinOp(operation.getOpcode(), ends(builder, value).first, operation.getOperand(1));
  };
  if (operation.isBitwiseLogicOp()) {
    const bool masks = operation.getOpcode() == Instruction::And;
    if (low_bits == (masks ? span - 1 : 0)) return Guess{linear(builder, of_first(), value), nullptr};
    if (masks && low_bits == 0) return Guess{of_first(), nullptr};
  }
  if (operation.isShift() && operation.getOpcode() != Instruction::Shl && operand >= Log2_64(span))
    return Guess{of_first(), nullptr};
  return std::nullopt;
}

std::optional<Guess> Guesser::bits(IRBuilderBase& builder, BinaryOperator& operation) {
  Value* value = operation.getOperand(0);
  Value* operand = operation.getOperand(1);
  Value* one = ConstantInt::get(operand->getType(), 1);
  const std::int64_t stride = shapes_.of(value).step();
  if (!operation.isBitwiseLogicOp() && !match(&operation, m_Shr(m_Value(), m_Value()))) return std::nullopt;
  const auto [first, last] = ends(builder, value);
  Value* of_first = builder.CreateBinOp(operation.getOpcode(), first, operand);
  Value* changing = builder.CreateXor(first, last);
  Value* ordered = builder.CreateICmpULE(first, last);

  // `low` has all the bits that the operation must keep, or drop, for its result to be linear or uniform.
  const auto within = [&](Value* low, Value* result) -> std::optional<Guess> {
    Value* is_mask = is_low_mask(builder, low);
    if (is_mask == builder.getFalse()) return std::nullopt;
    Value* holds = builder.CreateAnd(builder.CreateAnd(ordered, builder.CreateICmpULE(changing, low)), is_mask);
    return Guess{result, holds, widest_within(builder.CreateAdd(low, one), value, stride)};
  };
  if (operation.isShift()) return within(builder.CreateSub(builder.CreateShl(one, operand), one), of_first);
  if (operation.getOpcode() != Instruction::And) {
    return within(builder.CreateSub(builder.CreateAnd(operand, builder.CreateNeg(operand)), one),
                  linear(builder, of_first, value));
  }
  const bool clears_low_bits =
      match(operand, m_CombineOr(m_Negative(), m_CombineOr(m_Not(m_Value()), m_Neg(m_Value()))));
  return clears_low_bits ? within(builder.CreateNot(operand), of_first)
                         : within(operand, linear(builder, of_first, value));
}

}  // namespace weft::compiler
