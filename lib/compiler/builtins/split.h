// Cuts a module into small ones, since even a lazily loaded module costs time for each function that it has.
#pragma once

#include <string>
#include <vector>

namespace llvm {
class GlobalObject;
class Module;
}  // namespace llvm

namespace weft::compiler {

struct Piece {
  std::vector<const llvm::GlobalObject*> definitions;  ///< In the module that was split.
  std::string bitcode;
};

/// Each definition, which must have external linkage, goes to one piece. Neighbours stay together.
std::vector<Piece> split_module(const llvm::Module& module);

}  // namespace weft::compiler
