// Assumes: an item function with reducible control flow, whose local variables are not yet placed.
// Leaves: a local array of vectors that neighbouring work-items mostly use component by component, laid out as one
// plane for each component. Those accesses are then contiguous, where each would have been a transpose.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/ReplaceConstant.h>

#include <cmath>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr double kTurnsOfALoop = 16;

/// What the components of a scattered access cost apart, in transposes.
constexpr double kScatteredCost = 4;

/// What an address adds to the one that it is computed from.
struct Step {
  explicit Step(const GetElementPtrInst& address) {
    address.collectOffset(address.getDataLayout(), 64, indices, constant);
  }

  SmallMapVector<Value*, APInt, 4> indices;
  APInt constant{64, 0};
};

FixedVectorType* vectors_of(const GlobalVariable& variable) {
  Type* type = variable.getValueType();
  while (type->isArrayTy()) type = type->getArrayElementType();
  auto* vector = dyn_cast<FixedVectorType>(type);
  return space_of(variable) == AddressSpace::kLocal && vector != nullptr && isPowerOf2_32(vector->getNumElements())
             ? vector
             : nullptr;
}

bool is_by_components(const Instruction& access) {
  if (isa<LoadInst>(access)) return all_of(access.users(), IsaPred<ExtractElementInst>);
  return isa<InsertElementInst>(access.getOperand(0));
}

class Array {
 public:
  Array(GlobalVariable& variable, FixedVectorType& vector)
      : variable_(variable),
        element_(vector.getElementType()),
        count_(vector.getNumElements()),
        element_bytes_(vector.getScalarSizeInBits() / 8),
        vector_bytes_(count_ * element_bytes_) {}

  /// False unless each use is an access to elements, whose places in their vectors are constant.
  bool collect(Value& pointer) {
    return all_of(pointer.uses(), [&](Use& use) {
      auto* user = dyn_cast<Instruction>(use.getUser());
      if (auto* address = dyn_cast_or_null<GetElementPtrInst>(user)) {
        const Step step(*address);
        addresses_.push_back(address);
        return step.constant.srem(element_bytes_) == 0 &&
               all_of(step.indices, [&](const auto& index) { return index.second.srem(vector_bytes_) == 0; }) &&
               collect(*address);
      }
      if (!isa_and_nonnull<LoadInst, StoreInst>(user) || user->isAtomic() || user->isVolatile()) return false;
      accesses_.push_back(user);
      return getLoadStoreType(user)->getScalarType() == element_;
    });
  }

  double gain(const ControlStructure& structure, const Shapes& shapes) const {
    double total = 0;
    for (const Instruction* access : accesses_) {
      const Shape shape = shapes.of(getLoadStorePointerOperand(access));
      if (shape.same_in_lanes()) continue;
      const bool is_whole = getLoadStoreType(access)->isVectorTy();
      const double scattered = is_whole ? -kScatteredCost : 0;
      const double contiguous = !is_whole || is_by_components(*access) ? 1 : -1;
      total += (shape.step() == vector_bytes_ ? contiguous : scattered) *
               std::pow(kTurnsOfALoop, structure.loops().getLoopDepth(access->getParent()));
    }
    return total;
  }

  void rewrite() {
    places_[&variable_] = {&variable_, 0};
    for (GetElementPtrInst* address : addresses_) {
      IRBuilder<> builder(address);
      Place place = places_.lookup(address->getPointerOperand());
      const Step step(*address);
      for (const auto& [index, scale] : step.indices) {
        Type* stride = ArrayType::get(builder.getInt8Ty(), scale.getZExtValue() / count_);
        place.pointer = builder.CreateGEP(stride, place.pointer, index, "", address->isInBounds());
      }
      places_[address] = advance(builder, place, step.constant.getSExtValue() / element_bytes_);
    }
    for (Instruction* access : accesses_) rewrite(*access);
    for (GetElementPtrInst* address : reverse(addresses_)) address->eraseFromParent();
  }

 private:
  struct Place {
    Value* pointer;  ///< Into the first plane.
    std::int64_t plane;
  };

  Place advance(IRBuilderBase& builder, Place place, std::int64_t elements) const {
    const std::int64_t vectors = divideFloorSigned(place.plane + elements, count_);
    return {vectors == 0 ? place.pointer : builder.CreateConstGEP1_64(element_, place.pointer, vectors),
            place.plane + elements - vectors * count_};
  }

  void rewrite(Instruction& access) const {
    IRBuilder<> builder(&access);
    const std::int64_t plane_bytes = access.getDataLayout().getTypeAllocSize(variable_.getValueType()) / count_;
    const Place start = places_.lookup(getLoadStorePointerOperand(&access));
    const Type* type = getLoadStoreType(&access);
    Value* value = isa<StoreInst>(access) ? access.getOperand(0) : PoisonValue::get(access.getType());
    for (unsigned i = 0; i < length_of(type); ++i) {
      const Place place = advance(builder, start, i);
      Value* pointer = builder.CreatePtrAdd(place.pointer, builder.getInt64(place.plane * plane_bytes));
      if (isa<StoreInst>(access)) {
        builder.CreateStore(type->isVectorTy() ? builder.CreateExtractElement(value, i) : value, pointer);
      } else {
        Value* part = builder.CreateLoad(element_, pointer);
        value = type->isVectorTy() ? builder.CreateInsertElement(value, part, i) : part;
      }
    }
    if (isa<LoadInst>(access)) access.replaceAllUsesWith(value);
    access.eraseFromParent();
  }

  GlobalVariable& variable_;
  Type* element_;
  std::int64_t count_;
  std::int64_t element_bytes_;
  std::int64_t vector_bytes_;
  SmallVector<GetElementPtrInst*> addresses_;  ///< Each after the one that it is computed from.
  SmallVector<Instruction*> accesses_;
  DenseMap<const Value*, Place> places_;
};

}  // namespace

void lay_out_planes(Function& item) {
  for (GlobalVariable& variable : item.getParent()->globals()) {
    FixedVectorType* vector = vectors_of(variable);
    if (vector == nullptr) continue;
    convertUsersOfConstantsToInstructions(&variable, &item);
    Array array(variable, *vector);
    if (!array.collect(variable)) continue;
    mark_small_indices(item, false);
    const ControlStructure structure(item);
    const double gain = array.gain(structure, Shapes(structure, Tile{.width = 2}));
    forget_small_indices(item);
    if (gain > 0) array.rewrite();
  }
}

}  // namespace weft::compiler
