// Moves between the two layouts of work-items' vectors: laid end to end, or one wide vector for each component.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/analysis/primitives.h"

namespace weft::compiler {

/// A vector of `length` elements, of which element i is element `source(i)` of `a` followed by `b`, which may be null.
llvm::Value* shuffle(llvm::IRBuilderBase& builder, llvm::Value* a, llvm::Value* b, unsigned length,
                     llvm::function_ref<int(unsigned)> source);

llvm::Value* slice(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned first, unsigned length);

llvm::Value* concatenate(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> vectors);

/// Element i is element `sources[i]` of `vector`, which must have such an element.
llvm::Value* permute(llvm::IRBuilderBase& builder, llvm::Value* vector, llvm::Value* sources);

/// Each element of `vector`, `times` times in a row.
llvm::Value* repeat_each(llvm::IRBuilderBase& builder, llvm::Value* vector, unsigned times);

/// `vector`, of 32-bit or 64-bit elements, at no cost, but so that LLVM does not merge what makes it with what uses it.
llvm::Value* fenced(llvm::IRBuilderBase& builder, llvm::Value* vector);

llvm::SmallVector<llvm::Value*> deinterleave(llvm::IRBuilderBase& builder, llvm::Value* items, unsigned components);
llvm::Value* interleave(llvm::IRBuilderBase& builder, llvm::ArrayRef<llvm::Value*> components);

}  // namespace weft::compiler
