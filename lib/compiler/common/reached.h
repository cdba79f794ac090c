// Finds what some functions and variables refer to, directly or not.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/InstIterator.h>

namespace weft::compiler {

/// `read` is called with each function before its body is looked at.
inline llvm::SmallSetVector<llvm::Constant*, 32> reached_from(
    llvm::ArrayRef<llvm::Constant*> roots, llvm::function_ref<void(llvm::Function&)> read = nullptr) {
  llvm::SmallSetVector<llvm::Constant*, 32> reached(roots.begin(), roots.end());
  const auto add_operands = [&](llvm::User& user) {
    for (llvm::Value* operand : user.operands()) {
      auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand);
      if (constant != nullptr && !llvm::isa<llvm::ConstantData>(constant)) reached.insert(constant);
    }
  };
  for (unsigned i = 0; i < reached.size(); ++i) {
    add_operands(*reached[i]);
    if (auto* function = llvm::dyn_cast<llvm::Function>(reached[i])) {
      if (read) read(*function);
      for (llvm::Instruction& instruction : llvm::instructions(*function)) add_operands(instruction);
    }
  }
  return reached;
}

}  // namespace weft::compiler
