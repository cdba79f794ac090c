// Assumes: nothing.
// Leaves: no vector that is taken apart only to be put together in the same order, with each component converted alike.
// Image accessors do that, and it would have all that touches their pixels split into components.
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/Local.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// The vector that `part` was extracted from, before any shuffles and insertions, and its place there.
std::pair<Value*, std::uint64_t> origin_of(Value* part) {
  Value* vector = nullptr;
  std::uint64_t index = 0;
  if (!match(part, m_ExtractElt(m_Value(vector), m_ConstantInt(index)))) return {};
  for (std::uint64_t inserted = 0; index < length_of(vector->getType());) {
    if (const auto* shuffle = dyn_cast<ShuffleVectorInst>(vector)) {
      const int source = shuffle->getMaskValue(index);
      if (source < 0) break;
      const unsigned count = length_of(shuffle->getOperand(0)->getType());
      vector = shuffle->getOperand(source / count);
      index = source % count;
    } else if (match(vector, m_InsertElt(m_Value(), m_Value(part), m_ConstantInt(inserted)))) {
      if (inserted == index) return origin_of(part);
      vector = cast<User>(vector)->getOperand(0);
    } else {
      return {vector, index};
    }
  }
  return {};
}

/// The vector of `parts`, if they are the components of another in order, after the same conversions.
Value* rejoin(IRBuilderBase& builder, ArrayRef<Value*> parts) {
  if (const auto* first = dyn_cast<CastInst>(parts.front())) {
    SmallVector<Value*> sources;
    for (Value* part : parts) {
      const auto* other = dyn_cast<CastInst>(part);
      if (other == nullptr || !first->isSameOperationAs(other) || other->getSrcTy()->isVectorTy()) return nullptr;
      sources.push_back(other->getOperand(0));
    }
    Value* whole = rejoin(builder, sources);
    return whole != nullptr
               ? builder.CreateCast(first->getOpcode(), whole, whole->getType()->getWithNewType(first->getType()))
               : nullptr;
  }
  Value* whole = origin_of(parts.front()).first;
  const bool in_order = whole != nullptr && length_of(whole->getType()) == parts.size() &&
                        all_of(enumerate(parts), [&](const auto& part) {
                          return origin_of(part.value()) == std::pair<Value*, std::uint64_t>(whole, part.index());
                        });
  return in_order ? whole : nullptr;
}

Value* rejoin(IRBuilderBase& builder, InsertElementInst& last) {
  SmallVector<Value*> parts(length_of(last.getType()));
  Value* rest = &last;
  for (unsigned i = parts.size(); i-- > 0;) {
    if (!match(rest, m_InsertElt(m_Value(rest), m_Value(parts[i]), m_SpecificInt(i)))) return nullptr;
  }
  return rejoin(builder, parts);
}

}  // namespace

void rejoin_vectors(Function& function) {
  SmallVector<WeakTrackingVH> replaced;
  for (Instruction& instruction : instructions(function)) {
    auto* last = dyn_cast<InsertElementInst>(&instruction);
    if (last == nullptr) continue;
    IRBuilder<> builder(last);
    if (Value* whole = rejoin(builder, *last)) {
      last->replaceAllUsesWith(whole);
      replaced.emplace_back(last);
    }
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(replaced);
}

}  // namespace weft::compiler
