// Computes pointers again as 32-bit offsets from where they come from.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Value.h>

namespace weft::compiler {

class Offsets {
 public:
  /// Where `origin` lies. One that is not placed lies at zero.
  void place(llvm::Value& origin, std::uint32_t offset);

  /// Modulo 2^32. It follows address arithmetic, casts, phis and selects, and puts each new step beside the old one.
  llvm::Value* of(llvm::Value* pointer);

 private:
  llvm::DenseMap<const llvm::Value*, llvm::Value*> offsets_;
};

}  // namespace weft::compiler
