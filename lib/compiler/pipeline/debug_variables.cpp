// Only the debugger reads what is stored here, so the stores are volatile.
#include "lib/compiler/pipeline/debug_variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace weft::compiler {
using namespace llvm;

namespace {

bool is_plain(const DbgVariableRecord* record) {
  return !record->hasArgList() && record->getVariableLocationOp(0) != nullptr && !record->getExpression()->isComplex();
}

void pin(ArrayRef<DbgVariableRecord*> records, Function& entry) {
  IRBuilder<> builder(&entry.getEntryBlock().front());
  const DbgVariableRecord& first = *records.front();
  Type* type = first.getVariableLocationOp(0)->getType();
  const auto is_like_first = [&](const DbgVariableRecord* record) {
    return record->getVariableLocationOp(0)->getType() == type && record->getType() == first.getType();
  };
  if (!all_of(records, is_like_first)) return;
  Value* slot = builder.CreateAlloca(type);
  // A declaration's operand is the variable's address.
  DIExpression* expression = DIExpression::prepend(
      first.getExpression(), first.isDbgDeclare() ? DIExpression::DerefBefore : DIExpression::ApplyOffset);
  entry.getEntryBlock().insertDbgRecordBefore(
      DbgVariableRecord::createDVRDeclare(slot, first.getVariable(), expression, first.getDebugLoc()),
      builder.GetInsertPoint());
  for (DbgVariableRecord* record : records) {
    builder.SetInsertPoint(record->getMarker()->MarkedInstr);
    builder.SetCurrentDebugLocation({});
    builder.CreateStore(record->getVariableLocationOp(0), slot, /*isVolatile=*/true);
  }
  for (DbgVariableRecord* record : records) record->eraseFromParent();
}

}  // namespace

void describe_work_item(Function& item, const DISubprogram& kernel) {
  llvm::Module& module = *item.getParent();
  SmallVector<Instruction*> places{&*item.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
  for (Instruction& instruction : instructions(item)) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    if (call != nullptr && call->getCalledOperand()->getName() == "__weft_barrier")
      places.push_back(instruction.getNextNode());
    // Clang gives a kernel's body another linkage name, which gdb would show.
    if (const DILocation* location = instruction.getDebugLoc())
      location->getScope()->getSubprogram()->replaceLinkageName(nullptr);
  }

  DIBuilder describer(module, true, kernel.getUnit());
  DIType* triple = describer.createArrayType(3 * 64, 0, describer.createBasicType("size_t", 64, dwarf::DW_ATE_unsigned),
                                             describer.getOrCreateArray(describer.getOrCreateSubrange(0, 3)));
  IRBuilder<> builder(module.getContext());
  Type* index = builder.getInt64Ty();
  Constant* zeros = Constant::getNullValue(ArrayType::get(index, 3));
  for (const StringRef name : {"global_id", "local_id", "group_id"}) {
    auto* variable = new GlobalVariable(module, zeros->getType(), false, GlobalValue::InternalLinkage, zeros, name);
    variable->addDebugInfo(
        describer.createGlobalVariableExpression(kernel.getUnit(), name, "", kernel.getFile(), 0, triple, true));
    const FunctionCallee query = module.getOrInsertFunction(("__weft_" + name).str(), index, builder.getInt32Ty());
    for (Instruction* place : places) {
      builder.SetInsertPoint(place);
      builder.SetCurrentDebugLocation({});
      for (unsigned dimension = 0; dimension < 3; ++dimension) {
        builder.CreateStore(builder.CreateCall(query, builder.getInt32(dimension)),
                            builder.CreateConstGEP1_64(index, variable, dimension), /*isVolatile=*/true);
      }
    }
  }
  describer.finalize();
}

void pin_variables(Function& entry) {
  MapVector<DebugVariable, SmallVector<DbgVariableRecord*>> variables;
  for (Instruction& instruction : instructions(entry)) {
    for (DbgVariableRecord& record : filterDbgVars(instruction.getDbgRecordRange()))
      variables[DebugVariable(&record)].push_back(&record);
  }
  for (const auto& [variable, records] : variables) {
    if (all_of(records, is_plain)) pin(records, entry);
  }
}

}  // namespace weft::compiler
