// A test of an access that most valid ones pass, and that costs a tile of work-items little.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/check/provenance.h"

namespace weft::compiler {

/// True only if `size` bytes at `pointer` are aligned and lie within the first `limit` of its allocation.
llvm::Value* is_plainly_valid(llvm::IRBuilderBase& builder, Provenance& provenance, llvm::Value* pointer,
                              std::uint64_t size, llvm::Align alignment, Companion limit);

}  // namespace weft::compiler
