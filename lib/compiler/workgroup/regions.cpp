// Assumes: an item function with reducible control flow and no allocas.
// Leaves: one function for each region, which restores the values it needs at its start and saves the changed ones
// at each barrier. Work-items that return while others go on to a barrier take no part in later regions, as on GPUs.
#include "lib/compiler/workgroup/regions.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/workgroup/crossing.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// A vector of truth values has no layout of its own in memory; masks are 32 bits wide in registers anyway.
Type* memory_type(Type* type) { return type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(32) : type; }

/// What all regions of a kernel agree on.
class Storage {
 public:
  Storage(const Crossing& crossing, Scratch& scratch, const Function& item, bool tracks_returns)
      : slots_(crossing.slots), scratch_(scratch) {
    Type* word = Type::getInt32Ty(item.getContext());
    if (tracks_returns) {
      running_ = slots_.size();
      slots_.push_back({Type::getInt1Ty(item.getContext()), false});
    }
    SmallVector<Type*> fields{word};
    for (const Slot& slot : slots_) {
      Type* type = memory_type(slot.type);
      places_.push_back(slot.shared ? fields.size()
                                    : scratch.reserve(true, item.getDataLayout().getTypeAllocSize(type), Align(1)));
      if (slot.shared) fields.push_back(type);
    }
    shared_ = StructType::get(item.getContext(), fields);
  }

  StructType* shared() const { return shared_; }

  /// The slot that says whether a work-item has not yet returned, if any may return early.
  std::optional<unsigned> running() const { return running_; }

  Value* load(IRBuilderBase& builder, unsigned slot) const {
    LoadInst* load = builder.CreateLoad(memory_type(slots_[slot].type), address(builder, slot, kSharedIn));
    tag(*load, slot);
    return load->getType() == slots_[slot].type ? load : builder.CreateIsNeg(load);
  }

  StoreInst* store(IRBuilderBase& builder, unsigned slot, Value* value) const {
    Value* pointer = address(builder, slot, kSharedOut);
    StoreInst* store = builder.CreateStore(builder.CreateSExt(value, memory_type(value->getType())), pointer);
    tag(*store, slot);
    return store;
  }

 private:
  Value* address(IRBuilderBase& builder, unsigned slot, ItemParameter shared) const {
    if (!slots_[slot].shared) return scratch_.kept_element(builder, places_[slot], memory_type(slots_[slot].type));
    return builder.CreateStructGEP(shared_, builder.GetInsertBlock()->getParent()->getArg(shared), places_[slot]);
  }

  static void tag(Instruction& access, unsigned slot) {
    access.setMetadata(LLVMContext::MD_tbaa, private_tag(access.getContext(), "slot " + Twine(slot)));
  }

  SmallVector<Slot> slots_;
  const Scratch& scratch_;
  SmallVector<std::uint64_t> places_;  ///< A field of the shared values, or a reservation in scratch memory.
  StructType* shared_;
  std::optional<unsigned> running_;
};

class RegionBuilder {
 public:
  RegionBuilder(Function& item, ArrayRef<BasicBlock*> barriers, const Crossing& crossing, const Storage& storage,
                unsigned index)
      : item_(item),
        barriers_(barriers),
        crossing_(crossing),
        storage_(storage),
        index_(index),
        builder_(item.getContext()) {}

  Region build() {
    region_.body =
        Function::Create(item_.getFunctionType(), Function::InternalLinkage, "weft.region", item_.getParent());
    region_.body->setAttributes(item_.getAttributes());
    for (auto [from, to] : zip(item_.args(), region_.body->args())) map_[&from] = &to;
    prologue_ = BasicBlock::Create(item_.getContext(), "restore", region_.body);
    finish_ = BasicBlock::Create(item_.getContext(), "finish", region_.body);
    ReturnInst::Create(item_.getContext(), builder_.getInt32(kDone), finish_);

    builder_.SetInsertPoint(prologue_);
    if (index_ != 0) {
      for (Instruction* value : crossing_.live[index_ - 1]) restore(value);
    }
    copy_blocks();
    enter();
    connect();
    return region_;
  }

 private:
  Value* restore(Value* value) {
    auto* instruction = dyn_cast<Instruction>(value);
    if (instruction == nullptr) return isa<Argument>(value) ? static_cast<Value*>(map_[value]) : value;
    if (Value* known = restored_.lookup(instruction)) return known;
    if (crossing_.stored[index_ - 1].contains(instruction)) {
      const unsigned slot = crossing_.slot_of.lookup(instruction);
      return restored_[instruction] = contents_[slot] = storage_.load(builder_, slot);
    }
    Instruction* copy = instruction->clone();
    for (Use& operand : copy->operands()) operand.set(restore(operand));
    return restored_[instruction] = builder_.Insert(copy);
  }

  void copy_blocks() {
    blocks_.insert(index_ == 0 ? &item_.getEntryBlock() : barriers_[index_ - 1]);
    for (unsigned i = 0; i < blocks_.size(); ++i) {
      for (BasicBlock* next : successors(blocks_[i])) {
        if (!is_contained(barriers_, next)) blocks_.insert(next);
      }
    }
    for (const auto& [original, value] : restored_) map_[original] = value;
    for (BasicBlock* block : blocks_)
      map_[block] = copies_.emplace_back(CloneBasicBlock(block, map_, "", region_.body));
  }

  void enter() {
    const std::optional<unsigned> running = storage_.running();
    if (running && index_ != 0) {
      builder_.CreateCondBr(storage_.load(builder_, *running), copies_.front(), finish_,
                            MDBuilder(item_.getContext()).createLikelyBranchWeights());
      return;
    }
    if (running) storage_.store(builder_, *running, builder_.getTrue());
    builder_.CreateBr(copies_.front());
  }

  /// Ends `block` where it reaches a barrier or returns. What it adds still names the original values.
  void leave(BasicBlock& block) {
    Instruction* terminator = block.getTerminator();
    const bool returns = terminator->getNumSuccessors() == 0;
    const auto* barrier = returns ? barriers_.end() : find(barriers_, terminator->getSuccessor(0));
    if (!returns && barrier == barriers_.end()) return;
    terminator->eraseFromParent();
    builder_.SetInsertPoint(&block);
    const unsigned next = returns ? 0 : barrier - barriers_.begin() + 1;
    if (!is_contained(region_.next, next)) region_.next.push_back(next);
    if (!returns) {
      for (Instruction* value : crossing_.stored[next - 1]) {
        const unsigned slot = crossing_.slot_of.lookup(value);
        saves_.emplace_back(storage_.store(builder_, slot, value), slot);
      }
      choices_.push_back(builder_.CreateStore(builder_.getInt32(next), region_.body->getArg(kSharedOut)));
      choices_.back()->setMetadata(LLVMContext::MD_tbaa, private_tag(item_.getContext(), "next"));
    } else if (const std::optional<unsigned> running = storage_.running()) {
      storage_.store(builder_, *running, builder_.getFalse());
    }
    builder_.CreateBr(finish_);
  }

  void connect() {
    for (BasicBlock* block : copies_) {
      leave(*block);
      for (PHINode& phi : block->phis()) {
        phi.removeIncomingValueIf([&](unsigned i) { return !blocks_.contains(phi.getIncomingBlock(i)); }, false);
      }
    }
    remapInstructionsInBlocks(copies_, map_);
    if (index_ != 0) copies_.front()->front().eraseFromParent();  // The barrier.

    // In a loop, a value may be both restored and computed anew.
    for (const auto& [original, restored] : restored_) {
      if (!blocks_.contains(original->getParent())) continue;
      auto* fresh = cast<Instruction>(map_[original]);
      SSAUpdater updater;
      updater.Initialize(fresh->getType(), "");
      updater.AddAvailableValue(prologue_, restored);
      updater.AddAvailableValue(fresh->getParent(), fresh);
      for (Use* use : to_vector(make_pointer_range(fresh->uses()))) {
        const auto* user = cast<Instruction>(use->getUser());
        if (isa<PHINode>(user) || user->getParent() != fresh->getParent()) updater.RewriteUse(*use);
      }
    }

    for (const auto& [save, slot] : saves_) {
      if (is_unchanged(save->getValueOperand(), slot)) save->eraseFromParent();
    }
    if (region_.next.size() == 1) {
      for (StoreInst* choice : choices_) choice->eraseFromParent();
    }
  }

  bool is_unchanged(const Value* value, unsigned slot) const {
    for (const auto* phi = dyn_cast<PHINode>(value); phi != nullptr && phi->getNumIncomingValues() == 1;
         phi = dyn_cast<PHINode>(value)) {
      value = phi->getIncomingValue(0);
    }
    return value == contents_.lookup(slot);
  }

  Function& item_;
  ArrayRef<BasicBlock*> barriers_;
  const Crossing& crossing_;
  const Storage& storage_;
  unsigned index_;

  IRBuilder<> builder_;
  Region region_;
  BasicBlock* prologue_ = nullptr;
  BasicBlock* finish_ = nullptr;
  ValueToValueMapTy map_;
  MapVector<Instruction*, Value*> restored_;
  DenseMap<unsigned, Value*> contents_;  ///< What was loaded from each slot.
  SmallSetVector<BasicBlock*, 16> blocks_;
  SmallVector<BasicBlock*> copies_;
  SmallVector<std::pair<StoreInst*, unsigned>> saves_;
  SmallVector<StoreInst*> choices_;
};

}  // namespace

Regions cut_at_barriers(Function& item, Scratch& scratch) {
  SmallVector<CallInst*> calls = find_primitives(item, Primitive::kBarrier);
  SmallVector<BasicBlock*> barriers;
  for (CallInst* call : calls) barriers.push_back(call->getParent()->splitBasicBlock(call, "barrier"));
  Regions result;
  {
    const ControlStructure structure(item);
    const Shapes shapes(structure, std::nullopt);
    const Crossing crossing = barriers.empty() ? Crossing() : plan_crossing(barriers, structure, shapes);
    const Storage storage(crossing, scratch, item,
                          any_of(barriers, [&](const BasicBlock* barrier) { return shapes.is_masked(barrier); }));
    result.shared = storage.shared();
    for (const auto [call, stored] : zip(calls, crossing.stored)) {
      Remark remark{.line = call->getDebugLoc() ? call->getDebugLoc().getLine() : 0,
                    .kind = Remark::Kind::kKeptAcrossBarrier};
      for (const Instruction* value : stored) {
        const Slot& slot = crossing.slots[crossing.slot_of.lookup(value)];
        if (!slot.shared) remark.amount += item.getDataLayout().getTypeStoreSize(slot.type);
      }
      if (remark.amount != 0) result.kept.push_back(remark);
    }
    for (unsigned index = 0; index <= barriers.size(); ++index) {
      result.regions.push_back(RegionBuilder(item, barriers, crossing, storage, index).build());
    }
  }
  item.eraseFromParent();
  return result;
}

}  // namespace weft::compiler
