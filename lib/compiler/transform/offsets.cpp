#include "lib/compiler/transform/offsets.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {
using namespace llvm;

void Offsets::place(Value& origin, std::uint32_t offset) {
  offsets_[&origin] = ConstantInt::get(Type::getInt32Ty(origin.getContext()), offset);
}

Value* Offsets::of(Value* pointer) {
  Type* type = Type::getInt32Ty(pointer->getContext());
  if (isa<UndefValue>(pointer)) return UndefValue::get(type);
  if (Value* known = offsets_.lookup(pointer)) return known;
  if (!isa<GetElementPtrInst, AddrSpaceCastInst, PHINode, SelectInst>(pointer)) return Constant::getNullValue(type);
  auto* step = cast<Instruction>(pointer);
  IRBuilder<> builder(step);
  if (auto* phi = dyn_cast<PHINode>(step)) {
    PHINode* merged = builder.CreatePHI(type, phi->getNumIncomingValues());
    offsets_[pointer] = merged;
    for (const auto [value, block] : zip(phi->incoming_values(), phi->blocks())) merged->addIncoming(of(value), block);
    return merged;
  }
  Value* offset = of(step->getOperand(isa<SelectInst>(step) ? 2 : 0));
  if (isa<SelectInst>(step)) {
    offset = builder.CreateSelect(step->getOperand(0), of(step->getOperand(1)), offset);
  } else if (isa<GetElementPtrInst>(step)) {
    offset = builder.CreateAdd(offset,
                               builder.CreateTrunc(emitGEPOffset(&builder, step->getDataLayout(), step, true), type));
  }
  return offsets_[pointer] = offset;
}

}  // namespace weft::compiler
