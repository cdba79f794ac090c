// Cuts a module into small ones, in time linear in its size.
#include "lib/compiler/builtins/split.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/raw_ostream.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <cstddef>

namespace weft::compiler {
namespace {

// A module's fixed cost, in bytes and in time to load, is about that of this many functions.
constexpr std::size_t kDefinitionsPerPiece = 32;

/// Declares a global in the piece when copied code first names it.
class Declarer final : public llvm::ValueMaterializer {
 public:
  explicit Declarer(llvm::Module& piece) : piece_(piece) {}

  llvm::Value* materialize(llvm::Value* value) override {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(value)) {
      auto* declared = llvm::Function::Create(function->getFunctionType(), llvm::GlobalValue::ExternalLinkage,
                                              function->getName(), piece_);
      declared->copyAttributesFrom(function);
      return declared;
    }
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value)) {
      auto* declared = new llvm::GlobalVariable(piece_, variable->getValueType(), variable->isConstant(),
                                                llvm::GlobalValue::ExternalLinkage, nullptr, variable->getName(),
                                                nullptr, variable->getThreadLocalMode(), variable->getAddressSpace());
      declared->copyAttributesFrom(variable);
      return declared;
    }
    return nullptr;
  }

 private:
  llvm::Module& piece_;
};

void copy_definition(const llvm::GlobalObject& source, llvm::ValueToValueMapTy& copies, Declarer& declarer) {
  const auto copy_of = [&](const auto* value) {
    return llvm::MapValue(value, copies, llvm::RF_None, nullptr, &declarer);
  };
  if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&source)) {
    llvm::cast<llvm::GlobalVariable>(copy_of(variable))->setInitializer(copy_of(variable->getInitializer()));
    return;
  }
  const auto* function = llvm::cast<llvm::Function>(&source);
  auto* copy = llvm::cast<llvm::Function>(copy_of(function));
  for (const llvm::Argument& argument : function->args()) copies[&argument] = copy->getArg(argument.getArgNo());
  llvm::SmallVector<llvm::ReturnInst*> returns;
  llvm::CloneFunctionInto(copy, function, copies, llvm::CloneFunctionChangeType::ClonedModule, returns, "", nullptr,
                          nullptr, &declarer);
}

std::string write_piece(const llvm::Module& whole, const Piece& piece) {
  llvm::Module module("", whole.getContext());
  module.setDataLayout(whole.getDataLayout());
  Declarer declarer(module);
  llvm::ValueToValueMapTy copies;
  for (const llvm::GlobalObject* definition : piece.definitions) copy_definition(*definition, copies, declarer);

  std::string bitcode;
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(module, stream);
  return bitcode;
}

}  // namespace

std::vector<Piece> split_module(const llvm::Module& module) {
  std::vector<Piece> pieces;
  for (const llvm::GlobalObject& object : module.global_objects()) {
    if (object.isDeclaration()) continue;
    if (pieces.empty() || pieces.back().definitions.size() == kDefinitionsPerPiece) pieces.emplace_back();
    pieces.back().definitions.push_back(&object);
  }
  for (Piece& piece : pieces) piece.bitcode = write_piece(module, piece);
  return pieces;
}

}  // namespace weft::compiler
