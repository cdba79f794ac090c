// Follows each pointer of a flattened kernel back to the argument or variable that it came from.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <array>
#include <cstdint>
#include <vector>

#include "lib/compiler/instrumented.h"

namespace llvm {
class Function;
class GlobalVariable;
class Instruction;
class PHINode;
class Value;
}  // namespace llvm

namespace weft::compiler {

/// Values of 64 bits that travel beside a pointer. The first four are those of `ArgumentBounds`. The pointer is
/// `kOffset` bytes from its origin's address. It is never cast to an integer, which would hinder the optimiser.
enum Companion { kLead, kReadable, kWritable, kTracked, kOrigin, kOffset, kCompanionCount };
using Companions = std::array<llvm::Value*, kCompanionCount>;

/// As the source has it, if there is debug information.
std::string name_of(const llvm::GlobalVariable& variable);

class Provenance {
 public:
  /// Lists the arguments in `origins`, and later each variable that a pointer is found to come from.
  Provenance(llvm::Function& function, const KernelInfo& kernel, Instrumentation wanted, std::vector<Origin>& origins);

  /// Each origin that the pointer may have. Empty if it points to the library's own memory.
  llvm::SmallVector<std::uint32_t> origins_of(llvm::Value* pointer);

  /// Adds the instructions that compute them, where the pointer is computed.
  Companions companions_of(llvm::Value* pointer);

 private:
  std::uint32_t origin_of_root(llvm::Value* root);
  Companions of_root(llvm::Value* root);
  Companions of_phi(llvm::PHINode& phi);
  Companions derive(llvm::Value* pointer);
  llvm::Instruction* place_after(llvm::Value* value) const;

  llvm::Function& function_;
  Instrumentation wanted_;
  std::vector<Origin>& origins_;
  llvm::DenseMap<const llvm::Value*, std::uint32_t> origin_indices_;
  llvm::DenseMap<const llvm::Value*, unsigned> first_bound_;  ///< The argument that has a pointer argument's `kLead`.
  llvm::DenseMap<const llvm::Value*, Companions> companions_;
};

}  // namespace weft::compiler
