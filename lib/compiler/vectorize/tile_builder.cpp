#include "lib/compiler/vectorize/tile_builder.h"

#include <llvm/IR/MDBuilder.h>

#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/vectorize/shuffles.h"

namespace weft::compiler {
using namespace llvm;

namespace {

unsigned field_count(const Type* type) {
  return type->isStructTy() ? type->getStructNumElements() : type->getArrayNumElements();
}

/// An aggregate of `type`, made field by field.
Value* build_fields(IRBuilderBase& builder, Type* type, function_ref<Value*(unsigned)> field) {
  Value* result = PoisonValue::get(type);
  for (unsigned i = 0; i < field_count(type); ++i) result = builder.CreateInsertValue(result, field(i), i);
  return result;
}

}  // namespace

Type* TileBuilder::wide_type(Type* type, unsigned width) {
  if (type->isArrayTy()) return ArrayType::get(wide_type(type->getArrayElementType(), width), field_count(type));
  if (type->isStructTy()) {
    return StructType::get(
        type->getContext(),
        to_vector(map_range(type->subtypes(), [&](Type* field) { return wide_type(field, width); })));
  }
  return FixedVectorType::get(type->getScalarType(), length_of(type) * width);
}

void TileBuilder::define(const Value* value, unsigned row, Value* form) {
  SmallVector<Value*, 2>& rows = forms_[value];
  rows.resize(rows_of(value));
  rows[row] = form;
}

Value* TileBuilder::form(Value* value, unsigned row) const {
  const auto found = forms_.find(value);
  return found == forms_.end() ? value : found->second[found->second.size() == 1 ? 0 : row];
}

Constant* TileBuilder::lane_numbers(Type* type, std::int64_t step) const {
  SmallVector<Constant*, 64> numbers;
  for (std::uint64_t i = 0; i < tile.width; ++i) numbers.push_back(ConstantInt::get(type, i * step, true, true));
  return ConstantVector::get(numbers);
}

Value* TileBuilder::broadcast(Value* scalar) {
  Type* type = scalar->getType();
  if (type->isAggregateType()) {
    return build_fields(*this, wide_type(type), [&](unsigned i) { return broadcast(CreateExtractValue(scalar, i)); });
  }
  if (!type->isVectorTy()) return CreateVectorSplat(tile.width, scalar);
  return shuffle(*this, scalar, nullptr, length_of(type) * tile.width, [&](unsigned i) { return i % length_of(type); });
}

Value* TileBuilder::vector(Value* value, unsigned row) {
  const Shape shape = shapes.of(value);
  Value* known = form(value, row);
  if (shape.varying()) return known;
  if (shape.same_in_lanes()) return broadcast(known);
  if (value->getType()->isPointerTy()) return CreatePtrAdd(known, lane_numbers(getInt64Ty(), shape.step()));
  return CreateAdd(broadcast(known), lane_numbers(value->getType(), shape.step()));
}

Value* TileBuilder::extract_lane(Value* wide, Type* type, Value* index) {
  if (type->isAggregateType()) {
    return build_fields(*this, type, [&](unsigned i) {
      return extract_lane(CreateExtractValue(wide, i), ExtractValueInst::getIndexedType(type, i), index);
    });
  }
  if (!type->isVectorTy()) return CreateExtractElement(wide, index);
  const unsigned count = length_of(type);
  if (const auto* constant = dyn_cast<ConstantInt>(index))
    return slice(*this, wide, constant->getZExtValue() * count, count);
  Value* result = PoisonValue::get(type);
  for (unsigned i = 0; i < count; ++i) {
    result = CreateInsertElement(
        result, CreateExtractElement(wide, CreateAdd(CreateMul(index, getInt32(count)), getInt32(i))), i);
  }
  return result;
}

Value* TileBuilder::insert_lane(Value* wide, Value* scalar, Value* index) {
  Type* type = scalar->getType();
  if (type->isAggregateType()) {
    return build_fields(*this, wide->getType(), [&](unsigned i) {
      return insert_lane(CreateExtractValue(wide, i), CreateExtractValue(scalar, i), index);
    });
  }
  if (isa<Constant>(index) && !type->isVectorTy()) return CreateInsertElement(wide, scalar, index);
  Value* numbers = repeat_each(*this, lane_numbers(getInt32Ty()), length_of(type));
  return CreateSelect(CreateICmpEQ(numbers, CreateVectorSplat(length_of(numbers->getType()), index)), broadcast(scalar),
                      wide);
}

Value* TileBuilder::lane(Value* value, unsigned row, Value* index) {
  const Shape shape = shapes.of(value);
  Value* known = form(value, row);
  if (shape.same_in_lanes()) return known;
  if (shape.strided()) {
    Type* type = value->getType()->isPointerTy() ? getInt64Ty() : value->getType();
    Value* offset = CreateMul(CreateZExtOrTrunc(index, type), ConstantInt::getSigned(type, shape.step()));
    return value->getType()->isPointerTy() ? CreatePtrAdd(known, offset) : CreateAdd(known, offset);
  }
  // Addressing modes do these for nothing, and what comes straight from ids costs less to compute than to extract.
  if (const auto* instruction = dyn_cast<Instruction>(value);
      instruction != nullptr && value->getType()->isIntOrPtrTy()) {
    const auto varying =
        count_if(instruction->operands(), [&](const Value* operand) { return shapes.of(operand).varying(); });
    const bool addressing = isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(instruction);
    const bool from_ids =
        (instruction->getOpcode() == Instruction::Mul || instruction->getOpcode() == Instruction::Xor) && varying == 0;
    if ((addressing && varying <= 1) || from_ids) {
      return copy(*instruction, [&](Value* operand) { return lane(operand, row, index); });
    }
  }
  return extract_lane(known, value->getType(), index);
}

Instruction* TileBuilder::copy(const Instruction& instruction, function_ref<Value*(Value*)> operand) {
  Instruction* result = instruction.clone();
  for (Use& use : result->operands()) use.set(operand(use));
  return Insert(result);
}

void TileBuilder::set_condition(Value* condition) { condition_ = condition; }

Value* TileBuilder::only_live(Value* lanes) {
  return live_lanes_ != nullptr ? CreateLogicalAnd(live_lanes_, lanes) : lanes;
}

Value* TileBuilder::mask(Row row) {
  if (condition_ == nullptr || shapes.of(condition_).uniform()) return live_lanes_;
  Value* lanes = vector(condition_, row.index);
  for (unsigned other = row.count; other < rows_of(condition_); ++other)
    lanes = CreateOr(lanes, vector(condition_, other));
  return only_live(lanes);
}

Value* TileBuilder::any(Value* lanes) {
  // Combining whole registers first is cheaper than packing their bits.
  for (unsigned length = length_of(lanes->getType()) / 2; length >= context.machine.lanes(); length /= 2) {
    Value* low = slice(*this, lanes, 0, length);
    lanes = CreateOr(low, slice(*this, lanes, length, length));
  }
  return CreateIsNotNull(CreateBitCast(lanes, getIntNTy(length_of(lanes->getType()))));
}

BasicBlock* TileBuilder::new_block() { return BasicBlock::Create(getContext(), "", GetInsertBlock()->getParent()); }

Value* TileBuilder::branch(Value* condition, function_ref<Value*()> likely, function_ref<Value*()> unlikely) {
  const std::array blocks{new_block(), new_block()};
  BasicBlock* join = new_block();
  CreateCondBr(condition, blocks[0], blocks[1], MDBuilder(getContext()).createBranchWeights(8, 1));
  SmallVector<std::pair<Value*, BasicBlock*>, 2> results;
  for (const auto [block, side] : zip(blocks, std::array{likely, unlikely})) {
    SetInsertPoint(block);
    Value* result = side();
    results.emplace_back(result, CreateBr(join)->getParent());
  }
  SetInsertPoint(join);
  if (results.front().first == nullptr) return nullptr;
  PHINode* phi = CreatePHI(results.front().first->getType(), 2);
  for (const auto& [result, block] : results) phi->addIncoming(result, block);
  return phi;
}

Value* TileBuilder::for_each_lane(const Instruction& instruction, Row row, bool unrolled) {
  Value* results = instruction.use_empty() ? nullptr : Constant::getNullValue(wide_type(instruction.getType()));
  const auto run = [&](Value* index, Value* earlier) {
    Value* result = copy(instruction, [&](Value* operand) { return lane(operand, row.index, index); });
    return earlier != nullptr ? insert_lane(earlier, result, index) : nullptr;
  };
  Value* active = mask(row);
  if (active == nullptr && unrolled) {
    for (unsigned i = 0; i < tile.width; ++i) results = run(getInt32(i), results);
    return results;
  }

  Value* all_bits = active != nullptr ? CreateBitCast(active, getIntNTy(tile.width))
                                      : Constant::getAllOnesValue(getIntNTy(tile.width));
  all_bits = CreateZExt(all_bits, getIntNTy(std::max(32U, tile.width)));
  const auto loop = [&]() -> Value* {
    BasicBlock* before = GetInsertBlock();
    BasicBlock* body = new_block();
    BasicBlock* after = new_block();
    CreateBr(body);
    SetInsertPoint(body);
    PHINode* bits = CreatePHI(all_bits->getType(), 2);
    PHINode* so_far = results != nullptr ? CreatePHI(results->getType(), 2) : nullptr;
    Value* collected = run(CreateTrunc(CreateBinaryIntrinsic(Intrinsic::cttz, bits, getTrue()), getInt32Ty()), so_far);
    Value* left = CreateAnd(bits, CreateSub(bits, ConstantInt::get(bits->getType(), 1)));
    CreateCondBr(CreateIsNotNull(left), body, after);
    for (const auto& [phi, first, next] : {std::tuple(bits, all_bits, left), std::tuple(so_far, results, collected)}) {
      if (phi == nullptr) continue;
      phi->addIncoming(first, before);
      phi->addIncoming(next, body);
    }
    SetInsertPoint(after);
    return collected;
  };
  return branch(CreateIsNotNull(all_bits), loop, [&] { return results; });
}

Value* TileBuilder::sink(Type* pointer_type) {
  constexpr unsigned kLargestType = 128;
  if (sink_ == nullptr) {
    BasicBlock& entry = GetInsertBlock()->getParent()->getEntryBlock();
    sink_ = IRBuilder<>(&entry, entry.begin()).CreateAlloca(ArrayType::get(getInt8Ty(), kLargestType));
    sink_->setAlignment(Align(16));
  }
  return CreateAddrSpaceCast(sink_, pointer_type);
}

}  // namespace weft::compiler
