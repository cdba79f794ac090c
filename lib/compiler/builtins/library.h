// The built-in functions of kernel-lib/, which are embedded as bitcode and loaded as kernels need them.
#pragma once

#include <optional>
#include <string_view>

namespace llvm {
class Module;
}

namespace weft::compiler {

/// What calling a built-in says of a kernel. The first two fields are those of `KernelInfo`.
struct BuiltinTraits {
  bool observes_groups = false;
  bool uses_sub_groups = false;
  bool polls = false;  ///< Its result may come from an atomic access.
};

/// Empty if the library does not define that function.
std::optional<BuiltinTraits> find_builtin(std::string_view mangled_name);

/// Defines each built-in that `module` declares, and all that those need, with internal linkage. What stays undefined
/// is the primitives of kernel-lib/primitives.h, `weft_rt_*` functions, and names that the library does not have.
///
/// If the module has the flag "weft.relaxed-math", its calls go to the relaxed twins of the built-ins that have one.
void link_builtins(llvm::Module& module);

}  // namespace weft::compiler
