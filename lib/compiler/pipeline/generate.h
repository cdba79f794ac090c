// From portable IR to an object file. Each function is the `Compiler` method of its name.
#pragma once

#include "lib/compiler/compiler.h"
#include "lib/compiler/explanation.h"

namespace weft::compiler {

Result<Code> generate(const Module& module, const KernelInfo& kernel, const Variant& variant, const Target& target);
Result<Explanation> explain(const Module& module, const KernelInfo& kernel, const Variant& variant,
                            const Target& target);
Result<std::string> generate_variables(const Module& module, const Target& target);

}  // namespace weft::compiler
