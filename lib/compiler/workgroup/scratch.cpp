#include "lib/compiler/workgroup/scratch.h"

#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include "lib/compiler/analysis/item_function.h"
#include "lib/compiler/analysis/primitives.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr auto kLocalSpace = static_cast<unsigned>(AddressSpace::kLocal);

std::uint64_t append(std::uint64_t& end, std::uint64_t bytes, Align alignment) {
  const std::uint64_t start = alignTo(end, alignment);
  end = start + bytes;
  return start;
}

}  // namespace

void create_group_buffer(Function& item, const Geometry& geometry) {
  const SmallVector<CallInst*> calls = find_primitives(item, Primitive::kGroupBuffer);
  if (calls.empty()) return;
  const std::uint64_t items = geometry.items() != 0 ? geometry.items() : kMaxGroupSize;
  Type* type = ArrayType::get(Type::getInt8Ty(item.getContext()), group_buffer_bytes(items));
  auto* buffer = new GlobalVariable(*item.getParent(), type, false, GlobalValue::InternalLinkage, UndefValue::get(type),
                                    "weft.group_buffer", nullptr, GlobalValue::NotThreadLocal, kLocalSpace);
  buffer->setAlignment(Align(kScratchAlignment));
  for (CallInst* call : calls) replace_and_erase(*call, buffer);
}

void Scratch::place_local_variables(Function& item) {
  constexpr Align kCacheLine = Align::Constant<64>();
  const DataLayout& layout = item.getDataLayout();
  for (GlobalVariable& variable : item.getParent()->globals()) {
    if (variable.getAddressSpace() != kLocalSpace) continue;
    convertUsersOfConstantsToInstructions(&variable, &item);
    const auto in_item = [&](const Use& use) {
      const auto* user = dyn_cast<Instruction>(use.getUser());
      return user != nullptr && user->getFunction() == &item;
    };
    if (none_of(variable.uses(), in_item)) continue;
    const std::uint64_t bytes = layout.getTypeAllocSize(variable.getValueType());
    const Align alignment = std::max(layout.getPreferredAlign(&variable), bytes >= 64 ? kCacheLine : Align(1));
    IRBuilder<> builder(&item.getEntryBlock().front());
    variable.replaceUsesWithIf(
        builder.CreateInBoundsPtrAdd(item.getArg(kScratch), builder.getInt64(append(local_bytes_, bytes, alignment))),
        in_item);
  }
}

void Scratch::lower_address_space_queries(Function& item) const {
  for (CallInst* call : find_primitives(item, Primitive::kAddressSpace)) {
    IRBuilder<> builder(call);
    const auto address = [&](Value* pointer) { return builder.CreatePtrToInt(pointer, builder.getInt64Ty()); };
    const auto space = [&](AddressSpace named) { return builder.getInt32(static_cast<unsigned>(named)); };
    Value* start = address(item.getArg(kScratch));
    Value* offset = builder.CreateSub(address(call->getArgOperand(0)), start);
    const auto before = [&](Value* end) {
      return builder.CreateICmpULT(offset, builder.CreateSub(address(end), start));
    };
    Value* is_local = before(private_start(builder, item.getArg(kLaunch), item.getArg(kScratch)));
    Value* in_scratch = before(create_primitive(builder, Primitive::kScratchEnd, builder.getPtrTy()));
    Value* other = builder.CreateSelect(in_scratch, space(AddressSpace::kPrivate), space(AddressSpace::kGlobal));
    replace_and_erase(*call, builder.CreateSelect(is_local, space(AddressSpace::kLocal), other));
  }
}

std::uint64_t Scratch::reserve(bool kept, std::uint64_t bytes, Align alignment) {
  return append(kept ? kept_bytes_ : tile_bytes_, bytes, alignment);
}

Value* Scratch::private_start(IRBuilderBase& builder, Value* launch, Value* scratch) const {
  Value* local_bytes = launch_field(builder, launch, offsetof(WeftLaunch, local_bytes), variant_);
  return builder.CreateAddrSpaceCast(builder.CreateInBoundsPtrAdd(scratch, local_bytes), builder.getPtrTy());
}

Value* Scratch::padded_items(IRBuilderBase& builder, Value* launch) const {
  Value* items = builder.getInt64(1);
  for (unsigned d = 0; d < 3; ++d) {
    items = builder.CreateMul(
        items, launch_field(builder, launch, offsetof(WeftLaunch, group_size) + d * sizeof(WeftU64), variant_));
  }
  return builder.CreateAnd(builder.CreateAdd(items, builder.getInt64(kScratchAlignment - 1)), ~(kScratchAlignment - 1));
}

ItemArray Scratch::array(IRBuilderBase& builder, bool kept, std::uint64_t reservation) const {
  const Function& item = *builder.GetInsertBlock()->getParent();
  ItemArray array{};
  if (kept) {
    array.start = private_start(builder, item.getArg(kLaunch), item.getArg(kScratch));
    array.count = builder.CreateTrunc(padded_items(builder, item.getArg(kLaunch)), builder.getInt32Ty());
    array.index = geometry_.linear_id(builder);
  } else {
    array.start = create_primitive(builder, Primitive::kTileMemory, builder.getPtrTy());
    array.count = create_primitive(builder, Primitive::kTileItems, builder.getInt32Ty());
    array.index = create_primitive(builder, Primitive::kSlot, builder.getInt32Ty());
  }
  Value* offset =
      builder.CreateMul(builder.CreateZExt(array.count, builder.getInt64Ty()), builder.getInt64(reservation));
  array.start = builder.CreateInBoundsPtrAdd(array.start, offset);
  return array;
}

Value* Scratch::kept_element(IRBuilderBase& builder, std::uint64_t reservation, Type* type) const {
  const ItemArray kept = array(builder, true, reservation);
  return builder.CreateInBoundsGEP(type, kept.start, builder.CreateSExt(kept.index, builder.getInt64Ty()));
}

ScratchNeeds Scratch::finish(Function& entry, Value* launch, Value* scratch, unsigned largest_tile) const {
  const ScratchNeeds needs{.local_bytes = alignTo(local_bytes_, kScratchAlignment),
                           .private_bytes = alignTo(tile_bytes_ * largest_tile, kScratchAlignment),
                           .bytes_per_item = kept_bytes_};
  IRBuilder<> builder(entry.getEntryBlock().getTerminator());
  Value* kept_bytes = builder.CreateMul(padded_items(builder, launch), builder.getInt64(kept_bytes_));
  Value* tile = builder.CreateInBoundsPtrAdd(private_start(builder, launch, scratch), kept_bytes);
  Value* end = builder.CreateInBoundsPtrAdd(tile, builder.getInt64(needs.private_bytes));
  for (CallInst* call : find_primitives(entry, Primitive::kTileMemory)) replace_and_erase(*call, tile);
  for (CallInst* call : find_primitives(entry, Primitive::kScratchEnd)) replace_and_erase(*call, end);
  return needs;
}

}  // namespace weft::compiler
