// Chooses the instructions for a tile's load or store, from the shape of its address and the machine.
// No inactive lane's address is ever touched, except within a page that an active lane touches.
#include <numeric>

#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/vectorize/guess.h"
#include "lib/compiler/vectorize/shuffles.h"
#include "lib/compiler/vectorize/tile_builder.h"
#include "weft/kernel_abi.h"
#include "weft/kernel_info.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr std::uint64_t kSmallestPage = 4096;

/// Items further apart than this many times their size are loaded one by one.
constexpr std::int64_t kMaxSpread = 4;

class Access {
 public:
  Access(TileBuilder& builder, Instruction& access, TileBuilder::Row row)
      : builder_(builder),
        machine_(builder.context.machine),
        access_(access),
        row_(row),
        store_(dyn_cast<StoreInst>(&access)),
        pointer_(getLoadStorePointerOperand(&access)),
        type_(getLoadStoreType(&access)),
        element_(type_->getScalarType()),
        element_bytes_(access.getDataLayout().getTypeStoreSize(element_)),
        bytes_(element_bytes_ * length_of(type_)),
        alignment_(std::min(getLoadStoreAlignment(&access), Align(PowerOf2Ceil(element_bytes_)))),
        shape_(builder.shapes.of(pointer_)),
        mask_(builder.mask(row)) {}

  Value* emit() {
    if (shape_.same_in_lanes()) return note(Remark::Kind::kUniform), uniform();
    const bool regular = access_.getDataLayout().getTypeSizeInBits(element_) == 8 * PowerOf2Ceil(element_bytes_);
    if (store_ == nullptr && type_->isIntegerTy(24) && !access_.hasMetadata(kRareAccess))
      return note(Remark::Kind::kScattered), gather();
    if (!regular || access_.isAtomic()) return note(Remark::Kind::kLaneByLane), by_lane();
    if (access_.hasMetadata(kRareAccess)) {
      note(Remark::Kind::kOftenContiguous);
      if (store_ == nullptr && can_gather()) return gather();
      if (width() > machine_.lanes() || unit()->isVectorTy()) return by_lane();
      return store_ != nullptr ? scatter() : gather();
    }
    const std::int64_t stride = shape_.step();
    if (stride == bytes_ || stride == -bytes_) return note(Remark::Kind::kContiguous), contiguous(stride < 0);
    if (Value* distance = exchange_distance(access_, builder_.shapes, builder_.tile);
        distance != nullptr && (mask_ == nullptr || machine_.has_masked_store(element_))) {
      return note(Remark::Kind::kContiguous), exchange(distance);
    }
    if (const unsigned lanes = lanes_for_each_element(access_, builder_.shapes, builder_.tile);
        lanes != 0 && mask_ == nullptr) {
      return note(Remark::Kind::kContiguous), repeated_load(lanes);
    }
    const bool can_mask = mask_ == nullptr || (machine_.has_masked_load(element_) && !access_.isVolatile());
    if (store_ == nullptr && can_mask && stride >= (mask_ != nullptr ? bytes_ : 1) && stride <= kMaxSpread * bytes_ &&
        stride % element_bytes_ == 0 && bytes_ < 16 && stride <= 16) {
      return note(Remark::Kind::kStrided), spread_load();
    }
    note(Remark::Kind::kScattered);
    return store_ != nullptr ? scatter() : gather();
  }

 private:
  void note(Remark::Kind kind) const { add_remark(builder_.context.remarks, access_, kind, shape_.step()); }
  unsigned width() const { return builder_.tile.width; }
  Value* base() const { return builder_.form(pointer_, row_.index); }
  Value* stored() { return builder_.vector(store_->getValueOperand(), row_.index); }
  Value* by_lane() { return builder_.for_each_lane(access_, row_, false); }

  Instruction* tagged(Instruction* access) const {
    access->copyMetadata(access_, {LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load});
    return access;
  }
  Value* load(Type* type, Value* pointer) {
    return tagged(builder_.CreateAlignedLoad(type, pointer, alignment_, access_.isVolatile()));
  }
  Value* masked_load(Type* type, Value* pointer, Value* mask) {
    return tagged(builder_.CreateMaskedLoad(type, pointer, alignment_, mask, Constant::getNullValue(type)));
  }
  Value* store(Value* value, Value* pointer) {
    tagged(builder_.CreateAlignedStore(value, pointer, alignment_, access_.isVolatile()));
    return nullptr;
  }

  /// Scratch memory has margins, and only this thread uses it.
  bool may_touch_neighbours() const {
    const AddressSpace space = space_of(*pointer_);
    const bool in_scratch = space == AddressSpace::kLocal || (space == AddressSpace::kPrivate && store_ != nullptr);
    return in_scratch && !builder_.may_be_empty(row_) &&
           std::max(bytes_, shape_.step()) * width() <= static_cast<std::int64_t>(kScratchMargin);
  }

  Value* uniform() {
    Value* pointer = base();
    if (builder_.may_be_empty(row_))
      pointer = builder_.CreateSelect(builder_.any(mask_), pointer, builder_.sink(pointer->getType()));
    Value* last = builder_.getInt32(width() - 1);
    if (store_ != nullptr && mask_ != nullptr) {
      Value* bits = builder_.CreateOr(builder_.CreateBitCast(mask_, builder_.getIntNTy(width())), 1);
      Value* zeros = builder_.CreateBinaryIntrinsic(Intrinsic::ctlz, bits, builder_.getTrue());
      last = builder_.CreateSub(last, builder_.CreateZExtOrTrunc(zeros, last->getType()));
    }
    Instruction* result =
        builder_.copy(access_, [&](Value* operand) { return builder_.lane(operand, row_.index, last); });
    result->setOperand(store_ != nullptr ? 1 : 0, pointer);
    if (store_ != nullptr) {
      cast<StoreInst>(result)->setAlignment(alignment_);
      return nullptr;
    }
    cast<LoadInst>(result)->setAlignment(alignment_);
    return result;
  }

  Value* contiguous(bool backwards) {
    const auto ordered = [&](Value* items) {
      if (!backwards) return items;
      const unsigned count = length_of(items->getType()) / width();
      return shuffle(builder_, items, nullptr, count * width(),
                     [&](unsigned i) { return (width() - 1 - i / count) * count + i % count; });
    };
    Value* start = backwards ? builder_.lane(pointer_, row_.index, builder_.getInt32(width() - 1)) : base();
    Value* mask = mask_ != nullptr ? repeat_each(builder_, ordered(mask_), length_of(type_)) : nullptr;
    if (store_ != nullptr) return store_all(ordered(stored()), start, mask);

    Type* type = builder_.wide_type(type_);
    const auto plain = [&] { return ordered(load(type, start)); };
    if (mask == nullptr || may_touch_neighbours()) return plain();
    if (machine_.has_masked_load(element_)) return ordered(masked_load(type, start, mask));
    Value* place = builder_.CreateAnd(builder_.CreatePtrToInt(start, builder_.getInt64Ty()), kSmallestPage - 1);
    Value* safe = builder_.CreateICmpSLE(place, builder_.getInt64(kSmallestPage - bytes_ * width()));
    if (builder_.may_be_empty(row_)) safe = builder_.CreateAnd(safe, builder_.any(mask_));
    return builder_.branch(safe, plain, [&] { return by_lane(); });
  }

  Value* store_all(Value* value, Value* start, Value* mask) {
    if (mask == nullptr) return store(value, start);
    const auto masked = [&]() -> Value* {
      if (!machine_.has_masked_store(element_)) return by_lane();
      tagged(builder_.CreateMaskedStore(value, start, alignment_, mask));
      return nullptr;
    };
    if (machine_.has_mask_registers() || isa<Constant>(mask)) return masked();
    if (may_touch_neighbours()) {
      // Untagged, since the neighbours may be another object's.
      Value* old = builder_.CreateAlignedLoad(value->getType(), start, alignment_);
      builder_.CreateAlignedStore(builder_.CreateSelect(mask, value, old), start, alignment_);
      return nullptr;
    }
    return builder_.branch(builder_.all(mask_), [&] { return store(value, start); }, masked);
  }

  /// Loads from the first item to the last in whole vectors, the last of which overlaps the one before.
  Value* spread_load() {
    const unsigned step = shape_.step() / element_bytes_;
    const unsigned count = length_of(type_);
    const unsigned total = (width() - 1) * step + count;
    const unsigned length = std::min<unsigned>(bit_floor(total), machine_.vector_bits() / 8 / element_bytes_);
    auto* type = FixedVectorType::get(element_, length);
    SmallVector<Value*> pieces;
    for (unsigned first = 0; first < total; first += length) {
      const unsigned start = std::min(first, total - length);
      Value* pointer = builder_.CreateConstGEP1_64(element_, base(), start);
      if (mask_ == nullptr || may_touch_neighbours()) {
        pieces.push_back(load(type, pointer));
        continue;
      }
      // An active lane's own elements only: what follows the last one may be outside the buffer.
      Value* wanted = shuffle(builder_, mask_, Constant::getNullValue(mask_->getType()), length,
                              [&](unsigned i) { return (start + i) % step < count ? (start + i) / step : width(); });
      pieces.push_back(masked_load(type, pointer, wanted));
    }
    const unsigned whole = total / length * length;
    const unsigned overlap = pieces.size() * length - total;
    return shuffle(builder_, concatenate(builder_, pieces), nullptr, width() * count, [&](unsigned i) {
      const unsigned source = i / count * step + i % count;
      return source < whole ? source : source + overlap;
    });
  }

  Value* repeated_load(unsigned lanes) {
    const unsigned count = length_of(type_);
    Value* items = load(FixedVectorType::get(element_, width() / lanes * count),
                        builder_.lane(pointer_, row_.index, builder_.getInt32(0)));
    return shuffle(builder_, items, nullptr, width() * count,
                   [&](unsigned i) { return i / count / lanes * count + i % count; });
  }

  /// Each native vector of lanes accesses one aligned run of elements, in an order that is its own inverse.
  Value* exchange(Value* distance) {
    const unsigned length = std::min(width(), machine_.lanes());
    distance = builder_.CreateZExtOrTrunc(builder_.form(distance, row_.index), builder_.getInt32Ty());
    Value* twist = builder_.CreateAnd(builder_.CreateFreeze(distance), length - 1);
    Value* sources = builder_.CreateXor(slice(builder_, builder_.lane_numbers(builder_.getInt32Ty()), 0, length),
                                        builder_.CreateVectorSplat(length, twist));
    auto* type = FixedVectorType::get(type_, length);
    SmallVector<Value*> pieces;
    for (unsigned first = 0; first < width(); first += length) {
      const auto twisted = [&](Value* lanes) {
        return permute(builder_, slice(builder_, lanes, first, length), sources);
      };
      Value* start = builder_.lane(pointer_, row_.index, builder_.CreateAdd(twist, builder_.getInt32(first)));
      Value* mask =
          mask_ != nullptr
              ? builder_.CreateIsNeg(twisted(builder_.CreateSExt(mask_, builder_.wide_type(builder_.getInt32Ty()))))
              : nullptr;
      if (store_ != nullptr && mask == nullptr) {
        store(twisted(stored()), start);
      } else if (store_ != nullptr) {
        tagged(builder_.CreateMaskedStore(twisted(stored()), start, alignment_, mask));
      } else {
        pieces.push_back(
            permute(builder_, mask == nullptr ? load(type, start) : masked_load(type, start, mask), sources));
      }
    }
    return store_ != nullptr ? nullptr : concatenate(builder_, pieces);
  }

  /// Calls `visit` with each lane and its address in turn. An inactive lane's address is that of the sink.
  void for_each_address(function_ref<void(unsigned, Value*)> visit) {
    Value* safe = nullptr;
    if (mask_ != nullptr) {
      Value* own = builder_.vector(pointer_, row_.index);
      safe = builder_.CreateSelect(mask_, own, builder_.broadcast(builder_.sink(pointer_->getType())));
    }
    for (unsigned i = 0; i < width(); ++i) {
      visit(i, safe != nullptr ? builder_.CreateExtractElement(safe, i)
                               : builder_.lane(pointer_, row_.index, builder_.getInt32(i)));
    }
  }

  /// A short vector moves as one integer.
  Type* unit() const {
    const bool packs = type_->isVectorTy() && !element_->isPointerTy() && bytes_ <= 8 && isPowerOf2_64(bytes_);
    return packs ? builder_.getIntNTy(8 * bytes_) : type_;
  }

  /// The lanes' addresses, if possible as one base and 32-bit offsets, which a gather takes twice as many of.
  Value* pointers() {
    const auto* address = dyn_cast<GetElementPtrInst>(pointer_);
    const auto differs = [&](const Value* operand) { return !builder_.shapes.of(operand).same_in_lanes(); };
    std::int64_t constant = 0;
    for (APInt offset(64, 0); address != nullptr && address->accumulateConstantOffset(access_.getDataLayout(), offset);
         offset = 0) {
      constant += offset.getSExtValue();
      address = dyn_cast<GetElementPtrInst>(address->getPointerOperand());
    }
    const auto* index =
        address != nullptr ? dyn_cast<SExtInst>(address->getOperand(address->getNumIndices())) : nullptr;
    if (index == nullptr || !index->hasMetadata(kSmallIndex) || any_of(drop_end(address->operands()), differs)) {
      return builder_.vector(pointer_, row_.index);
    }
    Value* start = builder_.copy(*address, [&](Value* operand) {
      return operand == index ? builder_.getInt64(0) : builder_.form(operand, row_.index);
    });
    cast<Instruction>(start)->dropPoisonGeneratingFlags();
    const std::uint64_t step = access_.getDataLayout().getTypeAllocSize(address->getResultElementType());
    const std::uint64_t scale = std::gcd(step, 8);
    Value* indices = builder_.vector(index->getOperand(0), row_.index);
    indices = builder_.CreateMul(indices, ConstantInt::get(indices->getType(), step / scale));
    return builder_.CreateGEP(ArrayType::get(builder_.getInt8Ty(), scale),
                              builder_.CreatePtrAdd(start, builder_.getInt64(constant)), indices);
  }

  bool can_gather() const { return !unit()->isVectorTy() && machine_.has_gather(unit()) && !access_.isVolatile(); }

  Value* gather() {
    Type* wide = builder_.wide_type(type_->isIntegerTy(24) ? builder_.getInt32Ty() : unit());
    Value* result = PoisonValue::get(wide);
    if (unit()->isVectorTy()) {
      SmallVector<Value*> items;
      for_each_address([&](unsigned, Value* address) { items.push_back(load(type_, address)); });
      result = concatenate(builder_, items);
    } else if (can_gather() &&
               (mask_ != nullptr || access_.hasMetadata(kRareAccess) || machine_.has_fast_gather(unit()))) {
      result = tagged(builder_.CreateMaskedGather(wide, pointers(), alignment_, mask_, Constant::getNullValue(wide)));
    } else {
      for_each_address([&](unsigned i, Value* address) {
        result =
            builder_.CreateInsertElement(result, builder_.CreateZExt(load(unit(), address), wide->getScalarType()), i);
      });
    }
    return builder_.CreateCast(type_->isIntegerTy(24) ? Instruction::Trunc : Instruction::BitCast, result,
                               builder_.wide_type(type_));
  }

  Value* scatter() {
    Value* values = stored();
    if (unit() != type_) values = builder_.CreateBitCast(builder_.CreateFreeze(values), builder_.wide_type(unit()));
    const unsigned count = length_of(unit());
    for_each_address([&](unsigned i, Value* address) {
      store(unit()->isVectorTy() ? slice(builder_, values, i * count, count) : builder_.CreateExtractElement(values, i),
            address);
    });
    return nullptr;
  }

  TileBuilder& builder_;
  const Machine& machine_;
  Instruction& access_;
  TileBuilder::Row row_;
  StoreInst* store_;
  Value* pointer_;
  Type* type_;
  Type* element_;
  std::int64_t element_bytes_;
  std::int64_t bytes_;
  Align alignment_;  ///< At most the element's: applications pass vectors at addresses that GPUs would accept.
  Shape shape_;
  Value* mask_;
};

}  // namespace

Value* widen_access(TileBuilder& builder, Instruction& access, TileBuilder::Row row) {
  return Access(builder, access, row).emit();
}

}  // namespace weft::compiler
