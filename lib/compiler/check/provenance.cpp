// Mirrors the pointer arithmetic, selects and phis of a kernel on offsets and bounds.
#include "lib/compiler/check/provenance.h"

#include <llvm/Analysis/Utils/Local.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>
#include "lib/compiler/common/portable_ir.h"

namespace weft::compiler {
namespace {

std::string name_of(llvm::AllocaInst& variable) {
  const auto declarations = llvm::findDVRDeclares(&variable);
  return (declarations.empty() ? variable.getName() : declarations.front()->getVariable()->getName()).str();
}

bool is_library_memory(const llvm::Value* root) {
  const auto* call = llvm::dyn_cast<llvm::CallBase>(root);
  return call && call->getCalledFunction() && call->getCalledFunction()->getName().starts_with("__weft_");
}

}  // namespace

std::string name_of(const llvm::GlobalVariable& variable) {
  llvm::SmallVector<llvm::DIGlobalVariableExpression*> descriptions;
  variable.getDebugInfo(descriptions);
  llvm::StringRef symbol = variable.getName();
  symbol.consume_front("user.");
  return (descriptions.empty() ? symbol : descriptions.front()->getVariable()->getName()).str();
}

Provenance::Provenance(llvm::Function& function, const KernelInfo& kernel, Instrumentation wanted,
                       std::vector<Origin>& origins)
    : function_(function), wanted_(wanted), origins_(origins) {
  unsigned next_bound = kernel.arguments.size() + 1;
  for (const auto& [index, info] : llvm::enumerate(kernel.arguments)) {
    const llvm::Argument* argument = function.getArg(index);
    origin_indices_[argument] = index;
    origins_.push_back({.name = info.name, .space = info.address_space, .size = info.size});
    if (has_bounds(info)) {
      first_bound_[argument] = next_bound;
      next_bound += kBoundsFields;
    }
  }
}

std::uint32_t Provenance::origin_of_root(llvm::Value* root) {
  if (const auto found = origin_indices_.find(root); found != origin_indices_.end()) return found->second;
  const llvm::DataLayout& layout = function_.getDataLayout();
  if (auto* variable = llvm::dyn_cast<llvm::AllocaInst>(root); variable && variable->isStaticAlloca()) {
    origins_.push_back({.name = name_of(*variable), .size = *variable->getAllocationSize(layout)});
  } else if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(root)) {
    origins_.push_back({.name = name_of(*global),
                        .space = space_of(*global),
                        .size = layout.getTypeAllocSize(global->getValueType())});
  } else {
    return kUnknownOrigin;
  }
  return origin_indices_[root] = origins_.size() - 1;
}

llvm::SmallVector<std::uint32_t> Provenance::origins_of(llvm::Value* pointer) {
  llvm::SmallVector<const llvm::Value*> roots;
  llvm::getUnderlyingObjects(pointer, roots, nullptr, /*MaxLookup=*/0);
  llvm::SmallVector<std::uint32_t> origins;
  for (const llvm::Value* root : roots) {
    if (is_library_memory(root)) return {};
    if (!llvm::isa<llvm::UndefValue>(root)) origins.push_back(origin_of_root(const_cast<llvm::Value*>(root)));
  }
  return origins;
}

llvm::Instruction* Provenance::place_after(llvm::Value* value) const {
  if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(value)) return &**instruction->getInsertionPointAfterDef();
  return &*function_.getEntryBlock().getFirstNonPHIOrDbgOrAlloca();
}

Companions Provenance::of_root(llvm::Value* root) {
  llvm::IRBuilder<> builder(place_after(root));
  const std::uint32_t index = origin_of_root(root);
  Companions result;
  result.fill(builder.getInt64(0));
  result[kOrigin] = builder.getInt64(index);

  if (index == kUnknownOrigin) {
    result[kLead] = builder.CreatePtrToInt(root, builder.getInt64Ty());
  } else if (const auto bound = first_bound_.find(root); bound != first_bound_.end()) {
    for (const Companion field : {kLead, kReadable, kWritable, kTracked}) {
      result[field] = function_.getArg(bound->second + field);
    }
  } else {
    const Origin& origin = origins_[index];
    result[kReadable] = builder.getInt64(origin.size);
    if (origin.space != AddressSpace::kConstant) result[kWritable] = result[kReadable];
    result[kTracked] = builder.getInt64((origin.space == AddressSpace::kGlobal && wanted_.global_accesses) ||
                                        (origin.space == AddressSpace::kLocal && wanted_.local_accesses));
  }
  return result;
}

Companions Provenance::of_phi(llvm::PHINode& phi) {
  llvm::IRBuilder<> builder(&phi);
  Companions result;
  for (llvm::Value*& value : result) value = builder.CreatePHI(builder.getInt64Ty(), phi.getNumIncomingValues());
  companions_[&phi] = result;  // A loop leads back here.
  for (const llvm::Use& incoming : phi.incoming_values()) {
    for (const auto [merged, value] : llvm::zip(result, companions_of(incoming))) {
      llvm::cast<llvm::PHINode>(merged)->addIncoming(value, phi.getIncomingBlock(incoming));
    }
  }
  return result;
}

Companions Provenance::derive(llvm::Value* pointer) {
  if (auto* phi = llvm::dyn_cast<llvm::PHINode>(pointer)) return of_phi(*phi);
  if (auto* cast = llvm::dyn_cast<llvm::AddrSpaceCastOperator>(pointer))
    return companions_of(cast->getPointerOperand());
  if (auto* address = llvm::dyn_cast<llvm::GEPOperator>(pointer)) {
    Companions result = companions_of(address->getPointerOperand());
    llvm::IRBuilder<> builder(place_after(pointer));
    llvm::Value* step = llvm::emitGEPOffset(&builder, function_.getDataLayout(), address, /*NoAssumptions=*/true);
    result[kOffset] = builder.CreateAdd(result[kOffset], step);
    return result;
  }
  if (auto* select = llvm::dyn_cast<llvm::SelectInst>(pointer)) {
    Companions result = companions_of(select->getTrueValue());
    const Companions otherwise = companions_of(select->getFalseValue());
    llvm::IRBuilder<> builder(select);
    for (const auto [value, other] : llvm::zip(result, otherwise)) {
      value = builder.CreateSelect(select->getCondition(), value, other);
    }
    return result;
  }
  return of_root(pointer);
}

Companions Provenance::companions_of(llvm::Value* pointer) {
  if (const auto found = companions_.find(pointer); found != companions_.end()) return found->second;
  const Companions result = derive(pointer);
  return companions_.try_emplace(pointer, result).first->second;
}

}  // namespace weft::compiler
