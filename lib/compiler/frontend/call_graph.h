// What each function of an executable needs, together with all that it calls.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {

struct FunctionNeeds {
  llvm::SmallPtrSet<const llvm::GlobalVariable*, 4> local_variables;
  std::uint64_t private_bytes = 0;  ///< Along its deepest chain of calls.
  std::uint64_t inlined_instructions = 0;
  bool observes_groups = false;
  bool uses_sub_groups = false;
  bool polls = false;  ///< It uses what an atomic or volatile access reads.
  bool loops = false;
  bool uses_printf = false;
  bool uses_device_enqueue = false;
};

class CallGraph {
 public:
  /// Throws a `Refusal` for what no kernel can do: recursion, indirect calls, calls of undefined functions, and
  /// variables that are too large.
  explicit CallGraph(const llvm::Module& module);

  const FunctionNeeds& needs(const llvm::Function& function) const { return needs_.at(&function); }

 private:
  void visit(const llvm::Function& root);

  llvm::DenseMap<const llvm::Function*, FunctionNeeds> needs_;
};

/// The bytes that a value of this type takes. Throws a `Refusal` that names `owner` if they are too many.
std::uint64_t checked_size(llvm::Type* type, const llvm::GlobalValue& owner);

}  // namespace weft::compiler
