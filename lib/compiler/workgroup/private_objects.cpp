// Assumes: an item function with no block copies of private objects.
// Leaves: no alloca. An object whose address is only computed with and accessed is interleaved: element i of all
// work-items lies together, so an access at a uniform index is contiguous. Any other object gets a block for each
// work-item.
#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/offsets.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/workgroup/scratch.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Offsets in a frame this large still fit 31 bits when they are scaled by a group's size.
constexpr std::uint64_t kMaxFrameBytes = std::uint64_t{256} << 10;

/// Objects that one pointer may point to, and all that is done with their addresses.
struct Frame {
  SmallVector<AllocaInst*> objects;
  SmallSetVector<Instruction*, 16> pointers;
  SmallSetVector<Instruction*, 16> accesses;
  SmallSetVector<Instruction*, 4> comparisons;
  bool escapes = false;
};

std::uint64_t size_of(const AllocaInst& object) {
  return alignTo(object.getAllocationSize(object.getDataLayout()).value_or(TypeSize::getZero()), object.getAlign());
}

void add_pointer(Frame& frame, Value* pointer) {
  if (isa<AllocaInst, GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(pointer)) {
    frame.pointers.insert(cast<Instruction>(pointer));
  } else {
    frame.escapes |= !isa<UndefValue>(pointer);
  }
}

void add_pointer_operands(Frame& frame, Instruction& instruction) {
  for (Value* operand : instruction.operands()) {
    if (operand->getType()->isPointerTy()) add_pointer(frame, operand);
  }
}

Frame collect(AllocaInst& first) {
  Frame frame;
  frame.pointers.insert(&first);
  for (unsigned i = 0; i < frame.pointers.size(); ++i) {
    Instruction& pointer = *frame.pointers[i];
    if (auto* object = dyn_cast<AllocaInst>(&pointer)) frame.objects.push_back(object);
    add_pointer_operands(frame, pointer);
    for (const Use& use : pointer.uses()) {
      auto* user = cast<Instruction>(use.getUser());
      if (isa<LoadInst>(user) || (isa<StoreInst>(user) && use.getOperandNo() == StoreInst::getPointerOperandIndex())) {
        frame.accesses.insert(user);
      } else if (isa<ICmpInst>(user)) {
        frame.comparisons.insert(user);
        add_pointer_operands(frame, *user);
      } else {
        add_pointer(frame, user);
      }
    }
  }
  return frame;
}

/// The bytes that each work-item has in a row, or zero if some access would straddle two such runs.
std::uint64_t granule_of(const Frame& frame) {
  const auto element_bytes = [](Instruction* access) {
    return access->getDataLayout().getTypeSizeInBits(getLoadStoreType(access)->getScalarType()) / 8;
  };
  const auto sizes = to_vector(map_range(frame.accesses, element_bytes));
  const std::uint64_t granule = !sizes.empty() && all_equal(sizes) ? sizes.front() : 4;
  const bool fits = all_of(zip(frame.accesses, sizes), [&](const auto& entry) {
    const auto& [access, bytes] = entry;
    return isPowerOf2_64(bytes) && getLoadStoreAlignment(access).value() >= std::min<std::uint64_t>(bytes, granule);
  });
  return fits ? granule : 0;
}

/// Whether some barrier may come between two accesses.
bool spans_barrier(const Frame& frame, ArrayRef<CallInst*> barriers) {
  df_iterator_default_set<BasicBlock*> after;
  df_iterator_default_set<BasicBlock*> before;
  for (Instruction* access : frame.accesses) {
    for ([[maybe_unused]] const BasicBlock* block : depth_first_ext(access->getParent(), after)) continue;
    for ([[maybe_unused]] const BasicBlock* block : inverse_depth_first_ext(access->getParent(), before)) continue;
  }
  return any_of(barriers, [&](CallInst* barrier) {
    return after.contains(barrier->getParent()) && before.contains(barrier->getParent());
  });
}

Value* reinterpret(IRBuilderBase& builder, Value* value, Type* type) {
  if (value->getType() == type) return value;
  if (value->getType()->isPointerTy()) value = builder.CreatePtrToInt(value, builder.getInt64Ty());
  if (!type->isPointerTy()) return builder.CreateBitCast(value, type);
  return builder.CreateIntToPtr(builder.CreateBitCast(value, builder.getInt64Ty()), type);
}

class Interleaver {
 public:
  Interleaver(const Frame& frame, Scratch& scratch, std::uint64_t granule, bool kept)
      : frame_(frame), scratch_(scratch), granule_(granule), kept_(kept) {}

  void run() {
    LLVMContext& context = frame_.objects.front()->getContext();
    std::uint64_t bytes = 0;
    for (AllocaInst* object : frame_.objects) {
      bytes = alignTo(bytes, object->getAlign());
      offsets_.place(*object, bytes);
      bytes += alignTo(size_of(*object), granule_);
    }
    reservation_ = scratch_.reserve(kept_, bytes, Align(granule_));
    tag_ = private_tag(context, Twine(kept_ ? "kept " : "tile ") + Twine(reservation_));

    for (Instruction* access : frame_.accesses) rewrite(*access);
    for (Instruction* comparison : frame_.comparisons) {
      Value* left = offsets_.of(comparison->getOperand(0));
      Value* right = offsets_.of(comparison->getOperand(1));
      replace_and_erase(
          *comparison,
          IRBuilder<>(comparison).CreateICmp(cast<ICmpInst>(comparison)->getSignedPredicate(), left, right));
    }
    for (Instruction* pointer : frame_.pointers) replace_and_erase(*pointer, PoisonValue::get(pointer->getType()));
  }

 private:
  Value* address(IRBuilderBase& builder, Value* place, std::uint64_t bytes) const {
    const ItemArray array = scratch_.array(builder, kept_, reservation_);
    Value* within = bytes < granule_ ? builder.CreateAnd(place, granule_ - 1) : builder.getInt32(0);
    Value* row = builder.CreateNSWMul(builder.CreateSub(place, within), array.count);
    Value* column = builder.CreateNSWAdd(builder.CreateNSWMul(array.index, builder.getInt32(granule_)), within);
    return builder.CreateInBoundsPtrAdd(array.start,
                                        builder.CreateSExt(builder.CreateNSWAdd(column, row), builder.getInt64Ty()));
  }

  /// Accesses the value piece by piece, none longer than a granule.
  void rewrite(Instruction& access) {
    Value* start = offsets_.of(getLoadStorePointerOperand(&access));
    IRBuilder<> builder(&access);
    const DataLayout& layout = access.getDataLayout();
    Type* type = getLoadStoreType(&access);
    Type* piece = type->getScalarType();
    if (layout.getTypeStoreSize(piece) > granule_) piece = builder.getIntNTy(8 * granule_);
    const std::uint64_t bytes = layout.getTypeStoreSize(piece);
    const unsigned count = layout.getTypeStoreSize(type) / bytes;
    Type* pieces = count == 1 ? piece : FixedVectorType::get(piece, count);

    auto* store = dyn_cast<StoreInst>(&access);
    Value* value = store != nullptr ? reinterpret(builder, store->getValueOperand(), pieces) : PoisonValue::get(pieces);
    for (unsigned i = 0; i < count; ++i) {
      Value* pointer = address(builder, builder.CreateAdd(start, builder.getInt32(i * bytes)), bytes);
      Instruction* part = nullptr;
      if (store != nullptr) {
        part = builder.CreateStore(count == 1 ? value : builder.CreateExtractElement(value, i), pointer);
      } else {
        part = builder.CreateLoad(piece, pointer);
        value = count == 1 ? part : builder.CreateInsertElement(value, part, i);
      }
      part->setMetadata(LLVMContext::MD_tbaa, tag_);
    }
    if (store == nullptr) access.replaceAllUsesWith(reinterpret(builder, value, type));
    access.eraseFromParent();
  }

  const Frame& frame_;
  Scratch& scratch_;
  std::uint64_t granule_;
  bool kept_;
  std::uint64_t reservation_ = 0;
  MDNode* tag_ = nullptr;
  Offsets offsets_;  ///< In one work-item's view of the frame.
};

void place_block(AllocaInst& object, Scratch& scratch, bool kept) {
  IRBuilder<> builder(&object);
  const ItemArray array = scratch.array(builder, kept, scratch.reserve(kept, size_of(object), object.getAlign()));
  replace_and_erase(object, builder.CreateInBoundsGEP(ArrayType::get(builder.getInt8Ty(), size_of(object)), array.start,
                                                      builder.CreateSExt(array.index, builder.getInt64Ty())));
}

}  // namespace

void place_private_objects(Function& item, Scratch& scratch, bool interleave, bool keep_all) {
  SmallVector<WeakVH> objects;
  for (Instruction& instruction : make_early_inc_range(instructions(item))) {
    if (isa<AllocaInst>(instruction)) objects.emplace_back(&instruction);
    if (instruction.isLifetimeStartOrEnd()) instruction.eraseFromParent();
  }
  const SmallVector<CallInst*> barriers = find_primitives(item, Primitive::kBarrier);
  for (const WeakVH& object : objects) {
    if (object == nullptr) continue;
    const Frame frame = collect(*cast<AllocaInst>(object));
    std::uint64_t bytes = 0;
    for (const AllocaInst* member : frame.objects) bytes += size_of(*member);
    const std::uint64_t granule = interleave && !frame.escapes && bytes <= kMaxFrameBytes ? granule_of(frame) : 0;
    if (granule != 0) {
      Interleaver(frame, scratch, granule, keep_all || spans_barrier(frame, barriers)).run();
      continue;
    }
    // A pointer to a block may itself cross a barrier, to a region with other tiles.
    for (AllocaInst* member : frame.objects) place_block(*member, scratch, keep_all || !barriers.empty());
  }
}

}  // namespace weft::compiler
