// Assumes: small indices are marked.
// Leaves: where a work-item accesses neighbouring elements but neighbouring work-items do not, one vector access in
// place of several scalar ones: fields of a structure, channels of a pixel, a row of its own. It widens to whole loads
// and a transpose rather than a gather for each element.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Operator.h>
#include <llvm/IR/PatternMatch.h>

#include <map>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/shapes.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/passes.h"

namespace weft::compiler {
using namespace llvm;
using namespace llvm::PatternMatch;

namespace {

/// An address as a sum of multiples of values, and a constant.
struct Sum {
  std::map<const Value*, std::uint64_t> terms;
  std::uint64_t constant = 0;

  /// `wraps` is set below an extension that a wrap-around would matter to.
  void add(const Value* value, std::uint64_t scale, bool wraps, unsigned depth) {
    constexpr unsigned kMaxDepth = 10;
    const APInt* number = nullptr;
    const Value* a = nullptr;
    const Value* b = nullptr;
    const auto* operation = dyn_cast<OverflowingBinaryOperator>(value);
    const bool exact = depth < kMaxDepth && operation != nullptr && (!wraps || operation->hasNoSignedWrap());
    SmallMapVector<Value*, APInt, 4> indices;
    APInt offset(64, 0);
    const auto* address = dyn_cast<GetElementPtrInst>(value);
    if (match(value, m_APInt(number))) {
      constant += scale * number->getSExtValue();
    } else if (address != nullptr && address->collectOffset(address->getDataLayout(), 64, indices, offset)) {
      constant += offset.getZExtValue();
      add(address->getPointerOperand(), 1, false, 0);
      for (const auto& [index, factor] : indices) add(index, factor.getZExtValue(), false, 0);
    } else if (match(value, m_SExt(m_Value(a))) && a->getType()->isIntegerTy(32)) {
      add(a, scale, !cast<Instruction>(value)->hasMetadata(kSmallIndex), depth);
    } else if (exact && (match(value, m_Add(m_Value(a), m_Value(b))) || match(value, m_Sub(m_Value(a), m_Value(b))))) {
      add(a, scale, wraps, depth + 1);
      add(b, operation->getOpcode() == Instruction::Add ? scale : -scale, wraps, depth + 1);
    } else if (exact && match(value, m_Mul(m_Value(a), m_APInt(number)))) {
      add(a, scale * number->getSExtValue(), wraps, depth + 1);
    } else if (exact && match(value, m_Shl(m_Value(a), m_APInt(number))) && number->ult(31)) {
      add(a, scale << number->getZExtValue(), wraps, depth + 1);
    } else {
      terms[value] += scale;
    }
  }
};

/// Accesses of one kind and element size whose addresses differ by constants, with nothing in between that matters.
struct Group {
  std::map<const Value*, std::uint64_t> terms;
  std::int64_t bytes;
  std::multimap<std::int64_t, Instruction*> members;

  Instruction& first() const { return *members.begin()->second; }
};

using Members = SmallVector<std::pair<std::int64_t, Instruction*>>;

void merge(const Members& members, std::int64_t bytes) {
  const bool stores = isa<StoreInst>(members.front().second);
  // Loads move up to the first of them, and stores down to the last.
  const auto [place, anchor] = *min_element(members, [&](const auto& a, const auto& b) {
    return a.second != b.second && a.second->comesBefore(b.second) != stores;
  });
  const std::int64_t start = members.front().first;
  IRBuilder<> builder(anchor);
  Type* element = getLoadStoreType(anchor);
  auto* type = FixedVectorType::get(element, (members.back().first - start) / bytes + 1);
  Value* pointer = builder.CreatePtrAdd(getLoadStorePointerOperand(anchor), builder.getInt64(start - place));
  const Align alignment = std::min(getLoadStoreAlignment(members.front().second), Align(bytes));

  Value* whole =
      stores ? PoisonValue::get(type) : static_cast<Value*>(builder.CreateAlignedLoad(type, pointer, alignment));
  for (const auto& [offset, access] : members) {
    const std::uint64_t index = (offset - start) / bytes;
    if (stores) {
      whole = builder.CreateInsertElement(whole, builder.CreateBitCast(access->getOperand(0), element), index);
    } else {
      access->replaceAllUsesWith(builder.CreateBitCast(builder.CreateExtractElement(whole, index), access->getType()));
    }
  }
  auto* merged = cast<Instruction>(stores ? builder.CreateAlignedStore(whole, pointer, alignment) : whole);
  merged->copyMetadata(*anchor, {LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load});
  for (const auto& [offset, access] : members) access->eraseFromParent();
}

/// Merges each run of neighbours, in pieces that transpose well.
void merge_runs(const Group& group) {
  const std::int64_t longest = std::max<std::int64_t>(4, 16 / group.bytes);
  for (auto next = group.members.begin(); next != group.members.end();) {
    const std::int64_t start = next->first;
    std::int64_t count = 1;
    while (count < longest && group.members.contains(start + count * group.bytes)) ++count;
    if (count > 4) count = bit_floor(static_cast<std::uint64_t>(count));
    const auto end = group.members.upper_bound(start + (count - 1) * group.bytes);
    const Members members(next, end);
    next = end;
    const bool regular = all_of(members, [&](const auto& member) { return (member.first - start) % group.bytes == 0; });
    if (count > 1 && regular) merge(members, group.bytes);
  }
}

std::int64_t mergeable_bytes(const Instruction& access, const Shapes& shapes) {
  const Value* pointer = getLoadStorePointerOperand(&access);
  if (pointer == nullptr || access.isAtomic() || access.isVolatile() || access.hasMetadata(kRareAccess)) return 0;
  const Type* type = getLoadStoreType(&access);
  const std::int64_t bytes = type->isIntegerTy() || type->isFloatingPointTy() ? type->getScalarSizeInBits() / 8 : 0;
  const Shape shape = shapes.of(pointer);
  const bool good_already = shape.same_in_lanes() || shape.step() == bytes || shape.step() == -bytes;
  return isPowerOf2_64(bytes) && !good_already ? bytes : 0;
}

void find_groups(BasicBlock& block, const Shapes& shapes, SmallVectorImpl<Group>& finished) {
  constexpr unsigned kMaxOpen = 32;
  SmallVector<Group> open;
  for (Instruction& access : block) {
    if (!access.mayReadOrWriteMemory()) continue;
    const std::int64_t bytes = mergeable_bytes(access, shapes);
    Sum sum;
    if (bytes != 0) sum.add(getLoadStorePointerOperand(&access), 1, false, 0);
    const auto offset = static_cast<std::int64_t>(sum.constant);
    const auto joins = [&](const Group& group) {
      if (group.bytes != bytes || group.first().getOpcode() != access.getOpcode() || group.terms != sum.terms)
        return false;
      // Stores keep their order only if they do not overlap.
      return isa<LoadInst>(access) ||
             (!group.members.contains(offset) && (offset - group.members.begin()->first) % bytes == 0);
    };
    erase_if(open, [&](Group& group) {
      const bool both_read = !access.mayWriteToMemory() && isa<LoadInst>(group.first());
      if (joins(group) || (open.size() < kMaxOpen && (both_read || are_disjoint(group.first(), access)))) return false;
      finished.push_back(group);
      return true;
    });
    if (bytes == 0) continue;
    Group* group = find_if(open, joins);
    if (group == open.end()) group = &open.emplace_back(Group{sum.terms, bytes, {}});
    group->members.emplace(offset, &access);
  }
  finished.append(open);
}

/// A broadcast straight from memory costs no shuffle.
void split_uniform_load(LoadInst& load) {
  IRBuilder<> builder(&load);
  Type* element = load.getType()->getScalarType();
  for (User* user : to_vector(load.users())) {
    const std::uint64_t offset = constant_operand(*user, 1) * load.getDataLayout().getTypeStoreSize(element);
    LoadInst* part =
        builder.CreateAlignedLoad(element, builder.CreatePtrAdd(load.getPointerOperand(), builder.getInt64(offset)),
                                  commonAlignment(load.getAlign(), offset));
    part->copyMetadata(load, {LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load});
    replace_and_erase(*cast<Instruction>(user), part);
  }
  load.eraseFromParent();
}

/// Three bytes are gathered as one integer: LLVM would build each lane's vector byte by byte.
void load_as_word(LoadInst& load) {
  IRBuilder<> builder(&load);
  LoadInst* word = builder.CreateAlignedLoad(builder.getIntNTy(24), load.getPointerOperand(), Align(1));
  word->copyMetadata(load, {LLVMContext::MD_tbaa, LLVMContext::MD_invariant_load});
  Value* bytes = builder.CreateBitCast(builder.CreateZExt(word, builder.getInt32Ty()),
                                       FixedVectorType::get(builder.getInt8Ty(), 4));
  load.replaceUsesWithIf(builder.CreateShuffleVector(bytes, {0, 1, 2}),
                         [](const Use& use) { return !isa<ExtractElementInst>(use.getUser()); });
  for (User* user : to_vector(load.users())) user->setOperand(0, bytes);
  load.eraseFromParent();
}

}  // namespace

void combine_accesses(Function& function, const Tile& tile) {
  const ControlStructure structure(function);
  SmallVector<Group> groups;
  {
    const Shapes shapes(structure, tile);
    for (BasicBlock& block : function) find_groups(block, shapes, groups);
  }
  for (const Group& group : groups) merge_runs(group);
}

void reshape_vector_loads(Function& function, const Tile& tile) {
  const ControlStructure structure(function);
  const Shapes shapes(structure, tile);
  SmallVector<std::pair<LoadInst*, void (*)(LoadInst&)>> changes;
  for (Instruction& instruction : instructions(function)) {
    auto* load = dyn_cast<LoadInst>(&instruction);
    const auto* type = dyn_cast<FixedVectorType>(instruction.getType());
    if (load == nullptr || !load->isSimple() || type == nullptr || type->getScalarSizeInBits() < 8) continue;
    const Shape shape = shapes.of(load->getPointerOperand());
    if (shape.same_in_lanes() &&
        all_of(load->users(), [](const User* user) { return match(user, m_ExtractElt(m_Value(), m_ConstantInt())); })) {
      changes.emplace_back(load, split_uniform_load);
    } else if (!shape.same_in_lanes() && shape.step() != 3 && type->getPrimitiveSizeInBits() == 24) {
      changes.emplace_back(load, load_as_word);
    }
  }
  for (const auto& [load, change] : changes) change(*load);
}

}  // namespace weft::compiler
