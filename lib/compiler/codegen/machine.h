// The CPU that code is generated for: LLVM's description of it, and what the vectorizer needs to know of that.
#pragma once

#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Support/Error.h>

#include <memory>

#include "lib/compiler/variant.h"

namespace llvm {
class TargetMachine;
}

namespace weft::compiler {

class Machine {
 public:
  /// Makes `module`, which is portable IR, a module for `target`.
  static llvm::Expected<std::unique_ptr<Machine>> create(const Target& target, bool optimize, llvm::Module& module);
  ~Machine();

  llvm::TargetMachine& target() const { return *target_; }
  const llvm::TargetTransformInfo& costs() const { return costs_; }

  unsigned vector_bits() const { return vector_bits_; }
  unsigned lanes() const { return vector_bits_ / 32; }
  unsigned vector_registers() const { return vector_registers_; }
  bool has_fma() const { return has_fma_; }

  /// Masks have registers of their own, and masked stores are as fast as others.
  bool has_mask_registers() const { return has_mask_registers_; }

  bool has_vector_rotation() const { return has_avx512_; }

  /// One instruction computes any bitwise function of three vectors.
  bool has_ternary_logic() const { return has_avx512_; }

  bool has_masked_load(llvm::Type* element) const;
  bool has_masked_store(llvm::Type* element) const;
  bool has_gather(llvm::Type* element) const;

  /// Whether a gather also beats scalar loads when it needs no mask.
  bool has_fast_gather(llvm::Type* element) const { return !slow_gather_ && has_gather(element); }

  /// Gives `function` the attributes that code for this machine needs, in place of the portable ones.
  static void adopt(llvm::Function& function);

  std::string emit_object(llvm::Module& module) const;
  std::string emit_assembly(llvm::Module& module) const;

 private:
  Machine(std::unique_ptr<llvm::TargetMachine> target, const llvm::Function& probe, bool slow_gather);

  std::unique_ptr<llvm::TargetMachine> target_;
  llvm::TargetTransformInfo costs_;
  unsigned vector_bits_;
  unsigned vector_registers_;
  bool has_fma_;
  bool has_mask_registers_;
  bool has_avx512_;
  bool slow_gather_;
};

}  // namespace weft::compiler
