// Gives a debugger variables to show. Both run only on code that is not optimised, one work-item at a time.
#pragma once

namespace llvm {
class DISubprogram;
class Function;
}  // namespace llvm

namespace weft::compiler {

/// Adds `global_id`, `local_id` and `group_id` to the unit of `kernel`. `item` sets them first and after each barrier.
void describe_work_item(llvm::Function& item, const llvm::DISubprogram& kernel);

/// Copies each variable to the stack, where it stays visible after its last use. Not for a kernel with barriers, in
/// which the copy could be another work-item's.
void pin_variables(llvm::Function& entry);

}  // namespace weft::compiler
