// Rewrites executables for the tools. Each function is the `Compiler` method of its name.
#pragma once

#include "lib/compiler/instrumented.h"

namespace weft::compiler {

Result<Instrumented> instrument(const Module& module, const Instrumentation& wanted);
Result<ExposedVariables> expose_variables(const Module& module);

}  // namespace weft::compiler
