// The passes over one work-item's scalar code. Each has a file of its own, which says what it assumes and leaves true.
#pragma once

#include <llvm/IR/Function.h>

#include "lib/compiler/variant.h"
#include "weft/kernel_info.h"

namespace weft::compiler {

class Machine;
class Optimizer;
struct Tile;

/// Defines what LLVM leaves undefined and OpenCL only unspecified, and fixes how floating-point operations round.
void define_behaviour(llvm::Function& function, const Machine& machine);

/// Inlines all calls but those of large pure functions, which are returned. `fold` runs after each level of calls.
llvm::SmallVector<llvm::Function*> inline_calls(llvm::Function& function, bool keep_large,
                                                llvm::function_ref<void()> fold);

/// Reads private copies of constant data from the original.
void forward_constant_copies(llvm::Function& function);

/// Unrolls the loops with a constant number of turns that are short, ask for it, or index private arrays.
bool unroll_loops(llvm::Function& function, const Machine& machine);

/// On a loop: it makes this many times fewer turns than the one it came from.
inline constexpr const char* kUnrolledBy = "weft.unrolled_by";

/// Unrolls by four the loops in which each work-item reads along a row of its own, so that four reads can be merged.
bool unroll_row_walks(llvm::Function& function, const Tile& tile, const Machine& machine);

/// Brings integer arithmetic into the forms, and down to the widths, that the shape analysis reads best.
void canonicalize(llvm::Function& function);

/// Turns block copies, aggregate accesses, reductions and dynamic vector indexing into simple instructions.
void expand_operations(llvm::Function& function);

void make_reducible(llvm::Function& function, Optimizer& optimizer);

/// Tags each access with the object it touches, so that LLVM knows which cannot overlap.
void tag_accesses(llvm::Function& item, const KernelInfo& kernel, const Variant& variant);

/// The tag of accesses to a private object that nothing else can reach.
llvm::MDNode* private_tag(llvm::LLVMContext& context, const llvm::Twine& name);

/// Whether the tags, or the objects, of two accesses show that they cannot overlap.
bool are_disjoint(const llvm::Instruction& a, const llvm::Instruction& b);

/// Whether every global pointer comes from a buffer or image argument, or from a variable.
bool has_only_known_pointers(llvm::Function& item, const KernelInfo& kernel);

/// Marks the indices that cannot wrap because their allocation is small.
void mark_small_indices(llvm::Function& function, bool small_global_memory);

/// The marks hold only until LLVM's passes merge a marked extension with an equal one that has other uses.
void forget_small_indices(llvm::Function& function);

/// Lays out local arrays of vectors as a plane for each component, where that saves transposes.
void lay_out_planes(llvm::Function& item);

/// Gives a small index to each access that would be linear but for an extension deeper in its address.
bool rebase_accesses(llvm::Function& item, bool small_global_memory);

/// Replaces each vector that is only put together from the components of another.
void rejoin_vectors(llvm::Function& function);

/// Splits vector values into their components where that costs fewer shuffles than keeping them whole.
void split_vectors(llvm::Function& function);

/// Compares whole vectors where a condition compares each of their components.
void join_comparisons(llvm::Function& function);

/// Rewrites a counter that starts differently in each work-item as its start plus a uniform counter.
void split_inductions(llvm::Function& function);

/// Moves each loop that only retries a compare-exchange into a function, and puts them all back.
void outline_retry_loops(llvm::Function& item);
void inline_retry_loops(llvm::Function& function);

/// Makes atomic operations on local memory plain ones.
void lower_local_atomics(llvm::Function& function);

/// Calls `optimize`, during which LLVM cannot move a masked load to where its result is blended.
void with_masked_loads_shielded(llvm::Function& function, llvm::function_ref<void()> optimize);

/// The integer arguments whose values would unroll a loop, fix a stride or simplify a division.
std::vector<std::uint32_t> arguments_worth_knowing(llvm::Function& item, const KernelInfo& kernel);

/// The offset of `pointer` from `base`, if it is constant.
std::optional<std::uint64_t> offset_from(const llvm::Value* pointer, const llvm::Argument& base);

}  // namespace weft::compiler
