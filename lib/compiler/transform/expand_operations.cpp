// Assumes: private objects that can live in registers already do.
// Leaves: no access of an aggregate, no vector reduction, no vector element chosen at run time, no hint, and block
// copies only where they are long and touch no private object.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr std::uint64_t kMaxPieces = 32;

bool is_private(const Value* pointer) { return isa<AllocaInst>(getUnderlyingObject(pointer)); }

void expand_block_operation(MemIntrinsic& operation) {
  const auto* length = dyn_cast<ConstantInt>(operation.getLength());
  auto* transfer = dyn_cast<MemTransferInst>(&operation);
  if (length == nullptr || operation.isVolatile()) return;
  Align unit = commonAlignment(std::min(operation.getDestAlign().valueOrOne(), Align(4)), length->getZExtValue());
  if (transfer != nullptr) unit = std::min(unit, transfer->getSourceAlign().valueOrOne());
  const std::uint64_t pieces = length->getZExtValue() / unit.value();

  IRBuilder<> builder(&operation);
  IntegerType* type = builder.getIntNTy(8 * unit.value());
  const auto read = [&](Value* index) -> Value* {
    if (transfer != nullptr) {
      return builder.CreateAlignedLoad(type, builder.CreateInBoundsGEP(type, transfer->getRawSource(), index), unit);
    }
    Value* byte = builder.CreateZExt(cast<MemSetInst>(operation).getValue(), type);
    return builder.CreateMul(byte, ConstantInt::get(type, APInt::getSplat(type->getBitWidth(), APInt(8, 1))));
  };
  const auto write = [&](Value* value, Value* index) {
    builder.CreateAlignedStore(value, builder.CreateInBoundsGEP(type, operation.getRawDest(), index), unit);
  };

  if (pieces <= kMaxPieces) {
    SmallVector<Value*> values;
    for (std::uint64_t i = 0; i < pieces; ++i) values.push_back(read(builder.getInt64(i)));
    for (std::uint64_t i = 0; i < pieces; ++i) write(values[i], builder.getInt64(i));
  } else if (!isa<MemMoveInst>(operation) &&
             (is_private(operation.getRawDest()) || (transfer != nullptr && is_private(transfer->getRawSource())))) {
    const auto [body, index] = SplitBlockAndInsertSimpleForLoop(builder.getInt64(pieces), operation.getIterator());
    builder.SetInsertPoint(body);
    write(read(index), index);
  } else {
    return;
  }
  operation.eraseFromParent();
}

/// Calls `visit` with the path, type and offset of each scalar or vector in an aggregate.
template <typename Visit>
void for_each_field(const DataLayout& layout, Type* type, SmallVector<unsigned>& path, std::uint64_t offset,
                    const Visit& visit) {
  if (!type->isAggregateType()) return visit(type, offset);
  auto* structure = dyn_cast<StructType>(type);
  const std::uint64_t count = structure != nullptr ? structure->getNumElements() : type->getArrayNumElements();
  for (unsigned i = 0; i < count; ++i) {
    Type* field = ExtractValueInst::getIndexedType(type, i);
    path.push_back(i);
    for_each_field(layout, field, path,
                   offset + (structure != nullptr ? layout.getStructLayout(structure)->getElementOffset(i)
                                                  : i * layout.getTypeAllocSize(field)),
                   visit);
    path.pop_back();
  }
}

void expand_aggregate_access(Instruction& access) {
  IRBuilder<> builder(&access);
  auto* store = dyn_cast<StoreInst>(&access);
  Value* loaded = PoisonValue::get(getLoadStoreType(&access));
  SmallVector<unsigned> path;
  for_each_field(access.getDataLayout(), loaded->getType(), path, 0, [&](Type* type, std::uint64_t offset) {
    Value* pointer = builder.CreateInBoundsPtrAdd(getLoadStorePointerOperand(&access), builder.getInt64(offset));
    const Align alignment = commonAlignment(getLoadStoreAlignment(&access), offset);
    if (store != nullptr) {
      builder.CreateAlignedStore(builder.CreateExtractValue(store->getValueOperand(), path), pointer, alignment);
    } else {
      loaded = builder.CreateInsertValue(loaded, builder.CreateAlignedLoad(type, pointer, alignment), path);
    }
  });
  if (store == nullptr) access.replaceAllUsesWith(loaded);
  access.eraseFromParent();
}

/// Applications pass host memory that is aligned only for its elements, and aligned vector moves are no faster.
void relax_alignment(Instruction& access) {
  constexpr Align kLargestScalar = Align::Constant<8>();
  if (!is_private(getLoadStorePointerOperand(&access))) {
    setLoadStoreAlignment(&access, std::min(getLoadStoreAlignment(&access), kLargestScalar));
  }
}

Value* expand_dynamic_element(Instruction& instruction) {
  IRBuilder<> builder(&instruction);
  Value* vector = instruction.getOperand(0);
  Value* index = instruction.getOperand(instruction.getNumOperands() - 1);
  const bool inserts = isa<InsertElementInst>(instruction);
  Value* result = vector;
  for (unsigned i = 0; i < length_of(vector->getType()); ++i) {
    Value* chosen = builder.CreateICmpEQ(index, ConstantInt::get(index->getType(), i));
    Value* element = builder.CreateExtractElement(vector, i);
    if (inserts) {
      result = builder.CreateInsertElement(result, builder.CreateSelect(chosen, instruction.getOperand(1), element), i);
    } else {
      result = i == 0 ? element : builder.CreateSelect(chosen, element, result);
    }
  }
  return result;
}

Value* expand_reduction(IntrinsicInst& call) {
  IRBuilder<> builder(&call);
  Value* vector = call.getArgOperand(call.arg_size() - 1);
  const unsigned opcode = getArithmeticReductionInstruction(call.getIntrinsicID());
  Value* result = call.arg_size() == 2 ? call.getArgOperand(0) : nullptr;
  for (unsigned i = 0; i < length_of(vector->getType()); ++i) {
    Value* element = builder.CreateExtractElement(vector, i);
    if (result == nullptr) {
      result = element;
    } else if (Instruction::isBinaryOp(opcode)) {
      result = builder.CreateBinOp(static_cast<Instruction::BinaryOps>(opcode), result, element);
    } else {
      result = builder.CreateBinaryIntrinsic(getMinMaxReductionIntrinsicOp(call.getIntrinsicID()), result, element);
    }
  }
  return result;
}

Value* expand_bit_mask(BitCastInst& cast) {
  IRBuilder<> builder(&cast);
  Value* result = Constant::getNullValue(cast.getType());
  for (unsigned i = 0; i < length_of(cast.getSrcTy()); ++i) {
    Value* bit = builder.CreateZExt(builder.CreateExtractElement(cast.getOperand(0), i), cast.getType());
    result = builder.CreateOr(builder.CreateShl(bit, i), result);
  }
  return result;
}

void expand_intrinsic(IntrinsicInst& call) {
  switch (call.getIntrinsicID()) {
    case Intrinsic::assume:
    case Intrinsic::experimental_noalias_scope_decl:
    case Intrinsic::prefetch: call.eraseFromParent(); return;
    case Intrinsic::expect: return replace_and_erase(call, call.getArgOperand(0));
    default: break;
  }
  if (call.getCalledFunction()->getName().starts_with("llvm.vector.reduce.")) {
    replace_and_erase(call, expand_reduction(call));
  }
}

}  // namespace

void expand_operations(Function& function) {
  for (Instruction* instruction : to_vector(make_pointer_range(instructions(function)))) {
    if (auto* operation = dyn_cast<MemIntrinsic>(instruction)) {
      expand_block_operation(*operation);
    } else if (auto* call = dyn_cast<IntrinsicInst>(instruction)) {
      expand_intrinsic(*call);
    } else if (isa<LoadInst, StoreInst>(instruction)) {
      relax_alignment(*instruction);
      if (getLoadStoreType(instruction)->isAggregateType()) expand_aggregate_access(*instruction);
    } else if (isa<ExtractElementInst, InsertElementInst>(instruction)) {
      if (!isa<ConstantInt>(instruction->getOperand(instruction->getNumOperands() - 1))) {
        replace_and_erase(*instruction, expand_dynamic_element(*instruction));
      }
    } else if (auto* cast = dyn_cast<BitCastInst>(instruction)) {
      if (cast->getSrcTy()->isVectorTy() && cast->getSrcTy()->isIntOrIntVectorTy(1) && cast->getType()->isIntegerTy()) {
        replace_and_erase(*cast, expand_bit_mask(*cast));
      }
    }
  }
}

}  // namespace weft::compiler
