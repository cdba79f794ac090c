// Calls that the work-group compiler gives a meaning: those of kernel-lib/primitives.h, and its own.
#pragma once

#include <llvm/IR/IRBuilder.h>

namespace weft::compiler {

enum class Primitive : std::uint8_t {
  kNone,

  // From the built-in library.
  kLaunch,
  kGlobalId,
  kLocalId,
  kGroupId,
  kLocalSize,
  kLocalLinearId,
  kHasFma,
  kAddressSpace,
  kBarrier,
  kGroupBuffer,
  kSubGroupSize,
  kBallot,
  kShuffle,
  kCombine,

  // Between passes.
  kTileMemory,  ///< `ptr ()`: private memory that the work-items of a tile share out.
  kScratchEnd,  ///< `ptr ()`: the end of scratch memory.
  kResuming,    ///< `i1 ()`: whether the tile has been called before in this run of its region.
  kTileItems,   ///< `i32 ()`: how many work-items a tile has.
  kSlot,        ///< `i32 ()`: the work-item's place in its tile.
  kFirst,       ///< `T (T)`: the value in lane 0 of the row, active or not.
  kLinear,      ///< `T (T base, i64 stride)`: base + lane * stride.
  kOpaque,      ///< `T (T)`: its operand, which LLVM cannot tell.
  kAny,         ///< `i1 (i1)`: whether it holds for any work-item of the tile.
  kSurely,      ///< `i1 (i1)`: true only if it holds for all of them. It may be false even then.
  kMask,        ///< `void (i1)`: the rest of the block is for the work-items for which it holds.
};

Primitive primitive_of(const llvm::Value* value);

llvm::CallInst* create_primitive(llvm::IRBuilderBase& builder, Primitive primitive, llvm::Type* result,
                                 llvm::ArrayRef<llvm::Value*> operands = {});

llvm::SmallVector<llvm::CallInst*> find_primitives(llvm::Function& function, Primitive primitive);

/// Whether it exchanges values between the lanes of a sub-group.
inline bool crosses_lanes(Primitive primitive) {
  return primitive == Primitive::kBallot || primitive == Primitive::kShuffle || primitive == Primitive::kCombine;
}

/// The value that leaves others unchanged under a `WeftLaneOperation`.
llvm::Constant* lane_identity(unsigned operation, llvm::Type* type);

/// One for a scalar.
inline unsigned length_of(const llvm::Type* type) {
  const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(type);
  return vector != nullptr ? vector->getNumElements() : 1;
}

inline std::uint64_t constant_operand(const llvm::User& user, unsigned index) {
  return llvm::cast<llvm::ConstantInt>(user.getOperand(index))->getZExtValue();
}

inline void replace_and_erase(llvm::Instruction& instruction, llvm::Value* replacement) {
  instruction.replaceAllUsesWith(replacement);
  instruction.eraseFromParent();
}

}  // namespace weft::compiler
