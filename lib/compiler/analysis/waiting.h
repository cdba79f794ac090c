// Finds where a work-item may wait in a loop for another.
#pragma once

#include <llvm/IR/Function.h>

namespace weft::compiler {

/// Whether the instruction reads what another work-item may change at any time.
inline bool polls(const llvm::Instruction& instruction) {
  return (instruction.isAtomic() || instruction.isVolatile()) && !instruction.use_empty();
}

/// Whether a loop's end depends on what it polls.
bool may_wait(llvm::Function& function);

}  // namespace weft::compiler
