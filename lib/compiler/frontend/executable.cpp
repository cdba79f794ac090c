// Prunes and renames a linked module.
#include "lib/compiler/frontend/executable.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

#include "lib/compiler/common/portable_ir.h"
#include "lib/compiler/common/reached.h"
#include "lib/compiler/frontend/blocks.h"

namespace weft::compiler {
namespace {

constexpr llvm::StringLiteral kConstructors = "llvm.global_ctors";

bool is_program_variable(const llvm::GlobalValue& value) {
  return llvm::isa<llvm::GlobalVariable>(value) && space_of(value) == AddressSpace::kGlobal && !value.isDeclaration() &&
         !value.getName().starts_with("llvm.");
}

/// Unused program-scope variables stay, since a query gives their total size.
bool is_root(const llvm::GlobalValue& value) {
  if (const auto* function = llvm::dyn_cast<llvm::Function>(&value))
    return is_kernel(*function) && !value.hasLocalLinkage();
  return value.getName() == kConstructors || is_program_variable(value);
}

void remove_unreached(llvm::Module& module) {
  llvm::SmallVector<llvm::Constant*> roots;
  for (llvm::GlobalValue& value : module.global_values()) {
    if (is_root(value)) roots.push_back(&value);
  }
  const auto reached = reached_from(roots);
  llvm::SmallVector<llvm::GlobalValue*> dead;
  for (llvm::GlobalValue& value : module.global_values()) {
    if (!reached.contains(&value)) dead.push_back(&value);
  }
  for (llvm::GlobalValue* value : dead) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(value)) function->dropAllReferences();
  }
  for (llvm::GlobalValue* value : dead) {
    value->replaceAllUsesWith(llvm::PoisonValue::get(value->getType()));
    value->eraseFromParent();
  }
}

/// C++ gives one constructor several names.
void resolve_aliases(llvm::Module& module) {
  for (llvm::GlobalAlias& alias : module.aliases()) alias.replaceAllUsesWith(alias.getAliasee());
}

void give_private_name(llvm::GlobalObject& object) {
  object.setComdat(nullptr);
  object.setSection("");
  if (object.isDeclaration() || object.getName() == kConstructors) return;

  const auto* function = llvm::dyn_cast<llvm::Function>(&object);
  const bool keeps_name = function != nullptr && is_kernel(*function);
  const bool is_shared = keeps_name || is_program_variable(object);
  if (!keeps_name) object.setName("user." + object.getName().str());
  object.setVisibility(llvm::GlobalValue::DefaultVisibility);
  object.setLinkage(is_shared ? llvm::GlobalValue::ExternalLinkage : llvm::GlobalValue::InternalLinkage);
}

}  // namespace

void make_executable(llvm::Module& module) {
  resolve_aliases(module);
  remove_unreached(module);
  lower_blocks(module);
  for (llvm::GlobalObject& object : module.global_objects()) give_private_name(object);
}

}  // namespace weft::compiler
