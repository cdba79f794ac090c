// Assumes: an item function with reducible control flow and no dynamic vector indexing.
// Leaves: each web of varying vector values either whole, to be widened by laying the work-items' vectors end to end,
// or split into scalars, to be widened one component at a time. Loads and stores stay whole in both cases.
//
// Whole vectors need no shuffles at loads and stores; components need none at swizzles, dot products and broadcasts.
#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/Local.h>

#include <cmath>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// Zero for a scalar.
unsigned components(const Value* value) { return value->getType()->isVectorTy() ? length_of(value->getType()) : 0; }

bool is_elementwise(const Instruction& instruction) {
  if (const auto* call = dyn_cast<IntrinsicInst>(&instruction)) return isTriviallyVectorizable(call->getIntrinsicID());
  if (isa<CastInst>(instruction)) return components(instruction.getOperand(0)) == components(&instruction);
  return isa<BinaryOperator, UnaryOperator, CmpInst, SelectInst, FreezeInst, PHINode>(instruction);
}

bool can_split(const Instruction& instruction) {
  return components(&instruction) != 0 &&
         (is_elementwise(instruction) || isa<ShuffleVectorInst, InsertElementInst>(instruction));
}

/// The shuffles that an instruction costs, for each vector of lanes, with its web whole and with it split.
struct Costs {
  double whole = 0;
  double split = 0;
};

Costs costs_of(const Instruction& instruction, const Shapes& shapes) {
  const double count = components(&instruction);
  Costs costs;
  if (!can_split(instruction)) {
    costs.split = count;
  } else if (isa<InsertElementInst>(instruction)) {
    costs.whole = 1.5;
  } else if (isa<ShuffleVectorInst>(instruction)) {
    costs.whole = isSplatValue(&instruction) ? count - 1 : 1.5 * count;
  } else if (isa<SelectInst>(instruction) && components(instruction.getOperand(0)) == 0) {
    costs.whole = shapes.of(instruction.getOperand(0)).uniform() ? 0 : count;
  } else if (isa<PHINode>(instruction)) {
    costs.whole = shapes.is_join(instruction.getParent()) ? count : 0;
  } else if (count >= 8) {
    costs.split = 0.3 * count;  // So many components of a full vector of work-items do not fit in registers.
  }
  // A uniform scalar that multiplies each component is one broadcast either way, but 3 components fill no register.
  if (count == 3) costs.whole += 1;

  for (const User* user : instruction.users()) {
    if (isa<ExtractElementInst>(user)) {
      costs.whole += 1.5;
    } else if (!can_split(*cast<Instruction>(user))) {
      costs.split += count;
    }
  }
  return costs;
}

SmallVector<Instruction*> choose(const ControlStructure& structure, const Shapes& shapes) {
  constexpr double kTurnsOfALoop = 8;
  SmallVector<Instruction*> values;
  EquivalenceClasses<const Value*> webs;
  const auto in_web = [&](const Value* value) {
    return isa<Instruction>(value) && components(value) != 0 && !shapes.of(value).uniform();
  };
  for (BasicBlock* block : structure.blocks()) {
    for (Instruction& instruction : *block) {
      if (!in_web(&instruction)) continue;
      values.push_back(&instruction);
      webs.insert(&instruction);
      if (!can_split(instruction)) continue;
      for (const Value* operand : instruction.operands()) {
        if (in_web(operand)) webs.unionSets(&instruction, operand);
      }
    }
  }

  DenseMap<const Value*, double> gains;
  for (const Instruction* value : values) {
    const Costs costs = costs_of(*value, shapes);
    const double weight = std::pow(kTurnsOfALoop, structure.loops().getLoopDepth(value->getParent()));
    gains[webs.getLeaderValue(value)] += weight * (costs.whole - costs.split);
  }
  erase_if(values,
           [&](const Instruction* value) { return !can_split(*value) || gains[webs.getLeaderValue(value)] <= 0; });
  return values;
}

/// A component may be an extraction that is later replaced, so the handles follow it.
using Parts = SmallVector<WeakTrackingVH, 4>;

class Splitter {
 public:
  explicit Splitter(LLVMContext& context) : builder_(context) {}

  /// `values` come after their operands, but for phis.
  void run(ArrayRef<Instruction*> values) {
    for (Instruction* value : values) {
      Parts parts;
      for (unsigned i = 0; i < components(value); ++i) parts.emplace_back(make_part(*value, i));
      parts_[value] = std::move(parts);
    }
    for (Instruction* value : values) {
      if (auto* phi = dyn_cast<PHINode>(value)) complete(*phi);
    }
    const SmallPtrSet<Instruction*, 32> split(values.begin(), values.end());
    for (Instruction* value : values) serve_users(*value, split);
    for (Instruction* value : values) value->dropAllReferences();
    for (Instruction* value : values) value->eraseFromParent();
  }

 private:
  Value* part(Value* vector, unsigned index) {
    if (components(vector) == 0) return vector;
    if (auto* constant = dyn_cast<Constant>(vector)) return builder_.CreateExtractElement(constant, index);
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(vector); shuffle != nullptr && !parts_.contains(vector)) {
      return shuffled_part(*shuffle, index);
    }
    Parts& parts = parts_[vector];
    parts.resize(components(vector));
    if (parts[index] == nullptr) parts[index] = findScalarElement(vector, index);
    if (parts[index] == nullptr) {
      auto* definition = dyn_cast<Instruction>(vector);
      IRBuilder<> builder(definition != nullptr ? &**definition->getInsertionPointAfterDef()
                                                : &cast<Argument>(vector)->getParent()->front().front());
      parts[index] = builder.CreateExtractElement(vector, index);
    }
    return parts[index];
  }

  Value* shuffled_part(const ShuffleVectorInst& shuffle, unsigned index) {
    const int source = shuffle.getMaskValue(index);
    const unsigned count = components(shuffle.getOperand(0));
    if (source < 0) return UndefValue::get(shuffle.getType()->getScalarType());
    return part(shuffle.getOperand(source / count), source % count);
  }

  Value* make_part(Instruction& value, unsigned index) {
    builder_.SetInsertPoint(&value);
    Type* type = value.getType()->getScalarType();
    if (const auto* phi = dyn_cast<PHINode>(&value)) return builder_.CreatePHI(type, phi->getNumIncomingValues());
    if (isa<InsertElementInst>(value)) {
      return cast<ConstantInt>(value.getOperand(2))->equalsInt(index) ? value.getOperand(1)
                                                                      : part(value.getOperand(0), index);
    }
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(&value)) return shuffled_part(*shuffle, index);
    if (auto* call = dyn_cast<IntrinsicInst>(&value)) {
      const auto operands = to_vector(map_range(call->args(), [&](Value* operand) { return part(operand, index); }));
      return builder_.CreateIntrinsic(type, call->getIntrinsicID(), operands);
    }
    Instruction* copy = value.clone();
    copy->mutateType(type);
    for (Use& operand : copy->operands()) operand.set(part(operand, index));
    return builder_.Insert(copy);
  }

  void complete(PHINode& phi) {
    for (unsigned i = 0; i < components(&phi); ++i) {
      auto* scalar = cast<PHINode>(parts_[&phi][i]);
      for (const auto [value, block] : zip(phi.incoming_values(), phi.blocks()))
        scalar->addIncoming(part(value, i), block);
    }
  }

  /// Gives each user that stays a component, or the vector put together again.
  void serve_users(Instruction& value, const SmallPtrSetImpl<Instruction*>& split) {
    for (Use* use : to_vector(make_pointer_range(value.uses()))) {
      auto* user = cast<Instruction>(use->getUser());
      if (split.contains(user)) continue;
      if (isa<ExtractElementInst>(user)) {
        const std::uint64_t index = cast<ConstantInt>(user->getOperand(1))->getZExtValue();
        Value* element =
            index < components(&value) ? static_cast<Value*>(parts_[&value][index]) : UndefValue::get(user->getType());
        user->replaceAllUsesWith(element);
        user->setOperand(0, PoisonValue::get(value.getType()));
        continue;
      }
      const auto* phi = dyn_cast<PHINode>(user);
      builder_.SetInsertPoint(phi != nullptr ? phi->getIncomingBlock(*use)->getTerminator() : user);
      Value* whole = PoisonValue::get(value.getType());
      for (const auto [index, element] : enumerate(parts_[&value]))
        whole = builder_.CreateInsertElement(whole, element, index);
      use->set(whole);
    }
  }

  IRBuilder<> builder_;
  DenseMap<const Value*, Parts> parts_;
};

}  // namespace

void split_vectors(Function& function) {
  const ControlStructure structure(function);
  Splitter(function.getContext()).run(choose(structure, Shapes(structure, std::nullopt)));
}

}  // namespace weft::compiler
