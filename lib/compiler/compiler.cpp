// The compiler library's one export.
#include "lib/compiler/compiler.h"

#include "lib/compiler/check/instrument.h"
#include "lib/compiler/frontend/frontend.h"
#include "lib/compiler/pipeline/generate.h"

namespace weft::compiler {
namespace {

class LlvmCompiler final : public Compiler {
 public:
  Result<Compiled> compile(const Source& source) const override { return compiler::compile(source); }

  Result<Module> link(std::span<const Module* const> inputs, std::string_view options) const override {
    return compiler::link(inputs, options);
  }

  Result<Module> load(ModuleKind kind, std::string_view bitcode) const override {
    return compiler::load(kind, bitcode);
  }

  Result<std::vector<SpecializationConstant>> inspect_spirv(std::string_view spirv) const override {
    return compiler::inspect_spirv(spirv);
  }

  Result<Code> generate(const Module& module, const KernelInfo& kernel, const Variant& variant,
                        const Target& target) const override {
    return compiler::generate(module, kernel, variant, target);
  }

  Result<Explanation> explain(const Module& module, const KernelInfo& kernel, const Variant& variant,
                              const Target& target) const override {
    return compiler::explain(module, kernel, variant, target);
  }

  Result<std::string> generate_variables(const Module& module, const Target& target) const override {
    return compiler::generate_variables(module, target);
  }

  Result<Instrumented> instrument(const Module& module, const Instrumentation& wanted) const override {
    return compiler::instrument(module, wanted);
  }

  Result<ExposedVariables> expose_variables(const Module& module) const override {
    return compiler::expose_variables(module);
  }
};

}  // namespace
}  // namespace weft::compiler

const weft::compiler::Compiler* weft_compiler() {
  static constexpr weft::compiler::LlvmCompiler kCompiler;
  return &kCompiler;
}
