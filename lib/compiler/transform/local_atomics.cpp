// Assumes: vectorized code, in which each atomic operation is that of one work-item.
// Leaves: no atomic operation on local memory. One thread runs the whole group, so nothing can come in between.
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

void lower_local_atomics(Function& function) {
  constexpr auto kLocal = static_cast<unsigned>(AddressSpace::kLocal);
  for (Instruction& instruction : make_early_inc_range(instructions(function))) {
    if (auto* update = dyn_cast<AtomicRMWInst>(&instruction)) {
      if (update->getPointerAddressSpace() == kLocal) lowerAtomicRMWInst(update);
    } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&instruction)) {
      if (exchange->getPointerAddressSpace() == kLocal) lowerAtomicCmpXchgInst(exchange);
    } else if (auto* store = dyn_cast<StoreInst>(&instruction)) {
      if (store->getPointerAddressSpace() == kLocal) store->setAtomic(AtomicOrdering::NotAtomic);
    }
  }
}

}  // namespace weft::compiler
