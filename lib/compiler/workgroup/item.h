// Turns a kernel into an item function for one variant.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "lib/compiler/variant.h"
#include "weft/kernel_abi.h"
#include "weft/kernel_info.h"

namespace weft::compiler {

class Machine;

/// How the work-items of a group are walked.
struct Geometry {
  Geometry(const KernelInfo& kernel, const Variant& variant);

  std::array<std::uint32_t, 3> group_size;  ///< Zero where it is read at run time.

  /// The group is one long row, so that sub-groups can span its rows. `kLocalId` is then the linear id, and the
  /// `kGlobalId` parameters are those of the group's first work-item.
  bool flattened;

  /// Zero if it is read at run time.
  std::uint32_t items() const { return group_size[0] * group_size[1] * group_size[2]; }
  std::uint32_t extent(unsigned dimension) const {
    if (!flattened) return group_size[dimension];
    return dimension == 0 ? items() : 1;
  }

  llvm::Value* local_size(llvm::IRBuilderBase& builder, unsigned dimension) const;
  llvm::Value* local_id(llvm::IRBuilderBase& builder, unsigned dimension) const;
  llvm::Value* linear_id(llvm::IRBuilderBase& builder) const;
};

/// Of `__weft_group_buffer`, whose users work in whole vectors.
inline std::uint64_t group_buffer_bytes(std::uint64_t items) {
  return kScratchAlignment + 8 * ScratchNeeds::padded(items);
}

/// An item function that loads the packed arguments and calls `body`.
llvm::Function& create_item_function(llvm::Function& body, const KernelInfo& kernel, const Variant& variant);

/// Replaces what the variant and the machine fix by constants: bytes of the arguments and the launch, and queries.
void fold_known_values(llvm::Function& item, const Variant& variant, const Machine& machine);

/// The same for a function that is not an item function.
void fold_machine_queries(llvm::Function& function, const Machine& machine);

/// Replaces the primitives for ids and sizes by the item function's parameters.
void lower_ids(llvm::Function& item, const Geometry& geometry);

/// Makes each work-item a group of its own: see `Variant::single_item_groups`. It takes the place of `lower_ids` for
/// all but global ids.
void lower_single_item_groups(llvm::Function& item, const Variant& variant);

/// With one work-item in each sub-group, there is nothing to exchange.
void lower_single_lane_operations(llvm::Function& item);

/// Loads the 64-bit field at `offset` of the launch's constants, unless the variant fixes it.
llvm::Value* launch_field(llvm::IRBuilderBase& builder, llvm::Value* launch, std::size_t offset,
                          const Variant& variant);

}  // namespace weft::compiler
