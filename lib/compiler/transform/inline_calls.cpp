// Assumes: no recursion.
// Leaves: only calls of declarations and of pure functions of plain values. Callers are inlined before their callees,
// so that a constant argument prunes a callee's branches while it is copied.
#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "lib/compiler/analysis/primitives.h"
#include "lib/compiler/analysis/structure.h"
#include "lib/compiler/transform/transforms.h"

namespace weft::compiler {
using namespace llvm;

namespace {

/// The instructions that the copies of one pure function may add, beyond the first copy.
constexpr unsigned kCopyBudget = 200;

/// The same for one that is meant to be inlined, unless it is as short as a call. LLVM's register allocator takes
/// quadratic time over the constants that many copies share.
constexpr unsigned kUsualCopyBudget = 4000;
constexpr unsigned kAsShortAsACall = 20;

bool is_self_contained(const Function& function) {
  return all_of(instructions(function), [](const Instruction& instruction) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (call == nullptr) return !isa<AllocaInst>(instruction);
    const Function* callee = call->getCalledFunction();
    return callee != nullptr && (callee->isIntrinsic() || primitive_of(call) == Primitive::kHasFma ||
                                 (!callee->isDeclaration() && is_self_contained(*callee)));
  });
}

/// The size of `function` with its callees inlined.
unsigned inlined_size(const Function& function) {
  unsigned size = 0;
  for (const Instruction& instruction : instructions(function)) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    size += 1 + (call != nullptr ? inlined_size(*call->getCalledFunction()) : 0);
  }
  return size;
}

bool can_stay(const Function& function, std::size_t calls) {
  const auto is_number = [](const Type* type) { return type->isIntOrIntVectorTy() || type->isFPOrFPVectorTy(); };
  if (!function.doesNotAccessMemory() || !is_number(function.getReturnType()) ||
      !all_of(function.getFunctionType()->params(), is_number) || !is_self_contained(function)) {
    return false;
  }
  const unsigned size = inlined_size(function);
  return function.hasFnAttribute(Attribute::NoInline) ||
         (size > kAsShortAsACall && (calls - 1) * size > kUsualCopyBudget);
}

MapVector<Function*, SmallVector<CallInst*>> calls_by_callee(Function& function) {
  MapVector<Function*, SmallVector<CallInst*>> calls;
  for (Instruction& instruction : instructions(function)) {
    auto* call = dyn_cast<CallInst>(&instruction);
    Function* callee = call != nullptr ? call->getCalledFunction() : nullptr;
    if (callee != nullptr && !callee->isDeclaration()) calls[callee].push_back(call);
  }
  return calls;
}

void inline_all(ArrayRef<CallInst*> calls) {
  // From the last: inlining moves the rest of the block, which is then short.
  for (CallInst* call : reverse(calls)) {
    InlineFunctionInfo info;
    InlineFunction(*call, info, false, nullptr, false);
  }
}

}  // namespace

SmallVector<Function*> inline_calls(Function& function, bool keep_large, function_ref<void()> fold) {
  for (;;) {
    fold();
    const auto calls = calls_by_callee(function);
    SmallVector<CallInst*> chosen;
    for (const auto& [callee, sites] : calls) {
      if (!keep_large || !can_stay(*callee, sites.size())) append_range(chosen, sites);
    }
    // The pure functions wait until all their calls are in sight.
    if (chosen.empty()) {
      for (const auto& [callee, sites] : calls) {
        const auto likely =
            to_vector(make_filter_range(sites, [](CallInst* call) { return !is_unlikely(*call->getParent()); }));
        if (!likely.empty() && (likely.size() - 1) * inlined_size(*callee) <= kCopyBudget) append_range(chosen, likely);
      }
    }
    if (chosen.empty()) return to_vector(make_first_range(calls));
    inline_all(chosen);
  }
}

}  // namespace weft::compiler
