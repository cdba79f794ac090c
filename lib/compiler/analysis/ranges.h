// Bounds on integers that hold in every lane, whether its work-item is on the path that computes them or not.
#pragma once

#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Value.h>

namespace weft::compiler {

/// Unlike LLVM's analyses, this draws nothing from no-wrap flags or from conditions, which speak only of active lanes.
llvm::ConstantRange lane_range(const llvm::Value* value, unsigned depth = 0);

/// Whether lanes that are `stride` apart modulo the type's size are so as whole numbers, signed or unsigned.
bool never_wraps(const llvm::Value* value, std::int64_t stride, bool is_signed);

}  // namespace weft::compiler
