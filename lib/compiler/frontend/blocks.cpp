// Leaves no function's address in an executable, so that every function can be inlined and dropped.
#include "lib/compiler/frontend/blocks.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>

#include "lib/compiler/common/portable_ir.h"
#include "weft/blocks.h"

namespace weft::compiler {
namespace {

/// Clang always casts a block's address to the generic address space. Other uses are calls and lists of constructors.
void replace_address(llvm::Function& function, std::uint64_t value) {
  for (llvm::User* user : llvm::make_early_inc_range(function.users())) {
    if (!llvm::isa<llvm::ConstantExpr>(user) || !user->getType()->isPointerTy()) continue;
    llvm::Constant* number = llvm::ConstantInt::get(llvm::Type::getInt64Ty(function.getContext()), value);
    user->replaceAllUsesWith(llvm::ConstantExpr::getIntToPtr(number, user->getType()));
  }
  function.removeDeadConstantUsers();
}

}  // namespace

void lower_blocks(llvm::Module& module) {
  std::uint64_t index = 0;
  llvm::SmallVector<llvm::Function*> blocks;
  for (llvm::Function& function : module) {
    if (is_kernel(function) && function.hasLocalLinkage()) {
      blocks.push_back(&function);
      continue;
    }
    index += is_kernel(function) ? 1 : 0;
    replace_address(function, 0);
  }
  for (llvm::Function* block : blocks) {
    block->setName(llvm::Twine(kBlockPrefix) + llvm::Twine(index));
    replace_address(*block, index++);
    block->removeFromParent();
    module.getFunctionList().push_back(block);
  }
}

}  // namespace weft::compiler
