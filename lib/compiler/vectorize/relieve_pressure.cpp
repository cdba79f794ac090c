// Assumes: vector code whose accesses are tagged with their objects.
// Leaves: a block that advances more independent results than there are registers, such as an unrolled outer product,
// reordered to finish a few results at a time. What they read is loaded again for each batch: that costs a load, where
// a spilled accumulator costs a load and a store at every step.
#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IntrinsicInst.h>

#include "lib/compiler/codegen/machine.h"
#include "lib/compiler/transform/transforms.h"
#include "lib/compiler/vectorize/vectorize.h"

namespace weft::compiler {
using namespace llvm;

namespace {

constexpr std::size_t kSmallestBlock = 100;
constexpr std::size_t kMostStores = 128;

/// The instructions of each batch, in their original order. One that can be repeated may be in several.
using Batches = SmallVector<SmallVector<Instruction*, 0>>;

class BlockScheduler {
 public:
  BlockScheduler(BasicBlock& block, const Machine& machine) : block_(block), machine_(machine) {}

  void run() {
    if (block_.size() < kSmallestBlock || !collect() || pressure({body_}) <= machine_.vector_registers()) return;
    find_repeatable();
    // Fewer results at a time than this would leave the arithmetic units waiting.
    for (unsigned size = machine_.vector_registers() / 2; size >= machine_.vector_registers() / 4; size /= 2) {
      const Batches batches = plan(size);
      if (pressure(batches) <= machine_.vector_registers()) return apply(batches);
    }
  }

 private:
  bool collect() {
    for (Instruction& instruction : make_range(block_.getFirstNonPHIIt(), block_.getTerminator()->getIterator())) {
      const bool simple = isa<LoadInst, StoreInst>(instruction) && !instruction.isVolatile() && !instruction.isAtomic();
      if (instruction.mayReadOrWriteMemory() && !simple) return false;
      body_.push_back(&instruction);
      if (simple) accesses_.push_back(&instruction);
      if (isa<StoreInst>(instruction)) stores_.push_back(&instruction);
    }
    return stores_.size() <= kMostStores;
  }

  unsigned registers(const Value* value) const {
    const Type* type = value->getType();
    return type->isVectorTy() ? divideCeil(type->getPrimitiveSizeInBits().getFixedValue(), machine_.vector_bits()) : 0;
  }

  bool is_needed_later(const Instruction& instruction) const {
    return any_of(instruction.users(), [&](const User* user) {
      return isa<PHINode>(user) || cast<Instruction>(user)->isTerminator() ||
             cast<Instruction>(user)->getParent() != &block_;
    });
  }

  Instruction* in_body(Value* value) const {
    auto* instruction = dyn_cast<Instruction>(value);
    return instruction != nullptr && instruction->getParent() == &block_ && !isa<PHINode>(instruction) ? instruction
                                                                                                       : nullptr;
  }

  /// Loads of memory that the block does not write, and broadcasts of them.
  void find_repeatable() {
    for (Instruction* instruction : body_) {
      const bool unchanged = isa<LoadInst>(instruction) && all_of(stores_, [&](const Instruction* store) {
                               return are_disjoint(*instruction, *store);
                             });
      const bool broadcast = isa<InsertElementInst, ShuffleVectorInst>(instruction) &&
                             all_of(instruction->operands(), [&](Value* operand) {
                               return in_body(operand) == nullptr || repeatable_.contains(operand);
                             });
      if ((unchanged || broadcast) && !is_needed_later(*instruction)) repeatable_.insert(instruction);
    }
  }

  SmallVector<Instruction*, 0> batch_for(ArrayRef<Instruction*> results,
                                         SmallPtrSetImpl<const Instruction*>& done) const {
    SmallSetVector<Instruction*, 32> members;
    const auto add = [&](Instruction* instruction) {
      if (instruction != nullptr && !done.contains(instruction)) members.insert(instruction);
    };
    for_each(results, add);
    for (unsigned i = 0; i < members.size(); ++i) {
      Instruction* member = members[i];
      for (Value* operand : member->operands()) add(in_body(operand));
      if (!member->mayReadOrWriteMemory() || repeatable_.contains(member)) continue;
      for (Instruction* earlier : isa<StoreInst>(member) ? accesses_ : stores_) {
        if (earlier != member && earlier->comesBefore(member) && !are_disjoint(*earlier, *member)) add(earlier);
      }
    }
    for (const Instruction* member : members) {
      if (!repeatable_.contains(member)) done.insert(member);
    }
    return to_vector<0>(
        make_filter_range(body_, [&](Instruction* instruction) { return members.contains(instruction); }));
  }

  /// Each batch stores `size` registers.
  Batches plan(unsigned size) const {
    Batches batches;
    SmallPtrSet<const Instruction*, 32> done;
    SmallVector<Instruction*> results;
    unsigned filled = 0;
    for (Instruction* store : stores_) {
      results.push_back(store);
      filled += registers(store->getOperand(0));
      if (filled < size) continue;
      batches.push_back(batch_for(std::exchange(results, {}), done));
      filled = 0;
    }
    append_range(results, make_filter_range(body_, [&](const Instruction* other) { return is_needed_later(*other); }));
    batches.push_back(batch_for(results, done));
    return batches;
  }

  unsigned pressure(const Batches& batches) const {
    SmallPtrSet<const Value*, 32> live;
    unsigned now = 0;
    unsigned most = 0;
    for (const auto& batch : reverse(batches)) {
      for (Instruction* instruction : reverse(batch)) {
        if (live.erase(instruction)) now -= registers(instruction);
        for (Value* operand : instruction->operands()) {
          if (in_body(operand) != nullptr && live.insert(operand).second) now += registers(operand);
        }
        most = std::max(most, now);
      }
    }
    return most;
  }

  void apply(const Batches& batches) {
    SmallPtrSet<const Instruction*, 32> placed;
    for (const auto& batch : batches) {
      DenseMap<Value*, Value*> copies;
      for (Instruction* instruction : batch) {
        if (repeatable_.contains(instruction)) {
          instruction = cast<Instruction>(copies[instruction] = instruction->clone());
          instruction->insertBefore(block_.getTerminator()->getIterator());
        } else {
          instruction->moveBefore(block_.getTerminator()->getIterator());
        }
        for (Use& operand : instruction->operands()) operand.set(copies.lookup_or(operand, operand));
        placed.insert(instruction);
      }
    }
    for (Instruction* instruction : reverse(body_)) {
      if (!placed.contains(instruction)) instruction->eraseFromParent();
    }
  }

  BasicBlock& block_;
  const Machine& machine_;
  SmallVector<Instruction*, 0> body_;
  SmallVector<Instruction*> accesses_;
  SmallVector<Instruction*> stores_;
  SmallPtrSet<const Value*, 32> repeatable_;
};

}  // namespace

void relieve_pressure(Function& function, const Machine& machine) {
  for (BasicBlock& block : function) BlockScheduler(block, machine).run();
}

}  // namespace weft::compiler
