// The exact test extends each index to 64 bits, after which it may not be linear from lane to lane. This one compares
// indices as they are, so the first and last lanes decide it.
#include "lib/compiler/check/quick_test.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/Operator.h>

namespace weft::compiler {
using namespace llvm;

namespace {

/// Offsets, and the sum of all their terms, stay below this.
constexpr std::uint64_t kReach = std::uint64_t{1} << 30;

Value* unextended(Value* index) {
  return isa<SExtInst, ZExtInst>(index) && cast<CastInst>(index)->getSrcTy()->isIntegerTy(32)
             ? cast<CastInst>(index)->getOperand(0)
             : index;
}

}  // namespace

Value* is_plainly_valid(IRBuilderBase& builder, Provenance& provenance, Value* pointer, std::uint64_t size,
                        Align alignment, Companion limit) {
  SmallMapVector<Value*, APInt, 4> terms;
  APInt constant(64, 0);
  for (; isa<GEPOperator>(pointer); pointer = cast<User>(pointer)->getOperand(0)) {
    cast<GEPOperator>(pointer)->collectOffset(builder.GetInsertBlock()->getDataLayout(), 64, terms, constant);
  }
  const Companions start = provenance.companions_of(pointer);
  if (const auto* known = dyn_cast<ConstantInt>(start[kOffset])) {
    constant += known->getValue();
  } else {
    terms.try_emplace(start[kOffset], 64, 0).first->second += 1;
  }
  const bool is_plain = all_of(terms, [](const auto& term) {
    return term.first->getType()->getScalarSizeInBits() >= 32 && !term.second.isZero() && term.second.ult(kReach);
  });
  if (!is_plain || constant.abs().uge(kReach)) return builder.getFalse();

  // The access fits at the offsets below `room`.
  const std::uint64_t mask = alignment.value() - 1;
  Value* room = builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, start[limit],
                                              builder.CreateAdd(start[kLead], builder.getInt64(size - 1)));
  room = builder.CreateSelect(builder.CreateIsNull(builder.CreateAnd(start[kLead], mask)), room, builder.getInt64(0));
  room = builder.CreateTrunc(builder.CreateBinaryIntrinsic(Intrinsic::umin, room, builder.getInt64(kReach)),
                             builder.getInt32Ty());
  if (terms.size() == 1 && constant.isZero() && (terms.front().second.getZExtValue() & mask) == 0) {
    const auto scale = static_cast<std::uint32_t>(terms.front().second.getZExtValue());
    Value* index = unextended(terms.front().first);
    Value* count = builder.CreateUDiv(builder.CreateAdd(room, builder.getInt32(scale - 1)), builder.getInt32(scale));
    return builder.CreateICmpULT(index, builder.CreateZExt(count, index->getType()));
  }

  Value* holds = builder.getTrue();
  Value* offset = builder.getInt(constant.trunc(32));
  std::uint64_t low_bits = constant.getZExtValue();
  for (const auto& [term, scale] : terms) {
    Value* index = unextended(term);
    const std::uint64_t most = kReach / terms.size() / scale.getZExtValue();
    const std::uint64_t least = index != term && isa<ZExtInst>(term) ? 0 : most;
    Value* shifted = builder.CreateAdd(index, ConstantInt::get(index->getType(), least));
    holds = builder.CreateAnd(builder.CreateICmpULT(shifted, ConstantInt::get(index->getType(), least + most)), holds);
    offset = builder.CreateAdd(
        builder.CreateMul(builder.CreateTrunc(index, builder.getInt32Ty()), builder.getInt(scale.trunc(32))), offset);
    low_bits |= scale.getZExtValue();
  }
  if ((low_bits & mask) != 0) holds = builder.CreateAnd(builder.CreateIsNull(builder.CreateAnd(offset, mask)), holds);
  return builder.CreateAnd(builder.CreateICmpULT(offset, room), holds);
}

}  // namespace weft::compiler
