// Runs LLVM's function passes.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <memory>

namespace llvm {
class Function;
}

namespace weft::compiler {

class Machine;

class Optimizer {
 public:
  explicit Optimizer(const Machine& machine);
  ~Optimizer();

  /// `pipeline` is in the syntax of `opt -passes`. No analysis outlives the call.
  void run(llvm::Function& function, llvm::StringRef pipeline);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace weft::compiler
