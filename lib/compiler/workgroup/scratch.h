// Lays out a thread's scratch memory: local memory, then what work-items keep across barriers, then a tile's own.
#pragma once

#include "lib/compiler/workgroup/item.h"
#include "weft/kernel_abi.h"

namespace weft::compiler {

/// An array with a share for each work-item of a group or of a tile.
struct ItemArray {
  llvm::Value* start;
  llvm::Value* count;  ///< Of shares.
  llvm::Value* index;  ///< Of this work-item's.
};

class Scratch {
 public:
  Scratch(const Geometry& geometry, const Variant& variant) : geometry_(geometry), variant_(variant) {}

  /// Moves the local variables that `item` uses into scratch memory.
  void place_local_variables(llvm::Function& item);

  /// Answers which address space a generic pointer is in, from where it points.
  void lower_address_space_queries(llvm::Function& item) const;

  /// Reserves `bytes` for each work-item of the group if `kept`, else of a tile.
  std::uint64_t reserve(bool kept, std::uint64_t bytes, llvm::Align alignment);

  ItemArray array(llvm::IRBuilderBase& builder, bool kept, std::uint64_t reservation) const;

  /// The address of this work-item's element in a kept array of `type`.
  llvm::Value* kept_element(llvm::IRBuilderBase& builder, std::uint64_t reservation, llvm::Type* type) const;

  /// Fixes the layout, in the entry function that all regions have been inlined into.
  ScratchNeeds finish(llvm::Function& entry, llvm::Value* launch, llvm::Value* scratch, unsigned largest_tile) const;

 private:
  llvm::Value* private_start(llvm::IRBuilderBase& builder, llvm::Value* launch, llvm::Value* scratch) const;
  llvm::Value* padded_items(llvm::IRBuilderBase& builder, llvm::Value* launch) const;

  const Geometry& geometry_;
  const Variant& variant_;
  std::uint64_t local_bytes_ = 0;
  std::uint64_t kept_bytes_ = 0;
  std::uint64_t tile_bytes_ = 0;
};

/// Gives `__weft_group_buffer` a local variable.
void create_group_buffer(llvm::Function& item, const Geometry& geometry);

/// Moves the private objects that are left into scratch memory: interleaved by work-item where that is possible and
/// `interleave` asks for it. With `keep_all`, tiles do not share any.
void place_private_objects(llvm::Function& item, Scratch& scratch, bool interleave, bool keep_all = false);

}  // namespace weft::compiler
