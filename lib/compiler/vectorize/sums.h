// Sums and exclusive-ors of integer vectors, whose terms may be taken in any order.
#pragma once

#include <llvm/IR/InstrTypes.h>

namespace weft::compiler {

struct BracketedSum {
  llvm::SmallVector<llvm::Instruction*> brackets;  ///< The whole sum first. Only that one is used elsewhere.
  llvm::SmallVector<llvm::Use*> terms;
};

/// Nothing unless `root` is a sum, and no mere bracket in a larger one.
std::optional<BracketedSum> whole_sum(llvm::Instruction& root);

}  // namespace weft::compiler
