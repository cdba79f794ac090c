// The compiler library's interface. It is free of LLVM's types, and each call may run beside any other.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lib/compiler/explanation.h"
#include "lib/compiler/variant.h"
#include "weft/build.h"
#include "weft/kernel_abi.h"

namespace weft::compiler {

/// A relocatable object file for one variant of one kernel. It defines `kKernelEntrySymbol`.
struct Code {
  std::string object;
  ScratchNeeds scratch;
  std::vector<std::uint32_t> arguments_worth_knowing;  ///< Integer arguments that bound loops or scale addresses.
  std::vector<TileStep> possible_steps;                ///< The further steps that would change a tile and might gain.
};

// In instrumented.h.
struct ExposedVariables;
struct Instrumentation;
struct Instrumented;

class Compiler {
 public:
  virtual Result<Compiled> compile(const Source& source) const = 0;

  /// Makes an executable or, with `-create-library`, a library.
  virtual Result<Module> link(std::span<const Module* const> inputs, std::string_view options) const = 0;

  /// Checks the bitcode of a program binary, and finds its kernels again.
  virtual Result<Module> load(ModuleKind kind, std::string_view bitcode) const = 0;

  /// Validates SPIR-V, and lists its specialization constants with their default values.
  virtual Result<std::vector<SpecializationConstant>> inspect_spirv(std::string_view spirv) const = 0;

  virtual Result<Code> generate(const Module& module, const KernelInfo& kernel, const Variant& variant,
                                const Target& target) const = 0;

  /// What `generate` makes of the kernel. Remarks have lines if the module has them.
  virtual Result<Explanation> explain(const Module& module, const KernelInfo& kernel, const Variant& variant,
                                      const Target& target) const = 0;

  /// An object file that defines the program-scope variables, which the kernels' objects refer to by name, and
  /// `kInitializerSymbol`. Needed only if the module has `variable_bytes`.
  virtual Result<std::string> generate_variables(const Module& module, const Target& target) const = 0;

  virtual Result<Instrumented> instrument(const Module& module, const Instrumentation& wanted) const = 0;
  virtual Result<ExposedVariables> expose_variables(const Module& module) const = 0;

 protected:
  ~Compiler() = default;
};

}  // namespace weft::compiler

/// The only symbol that the compiler library exports.
extern "C" __attribute__((visibility("default"))) const weft::compiler::Compiler* weft_compiler();
