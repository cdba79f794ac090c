// Makes and describes portable IR. Each function is the `Compiler` method of its name.
#pragma once

#include "lib/compiler/compiler.h"

namespace weft::compiler {

Result<Compiled> compile(const Source& source);
Result<Module> link(std::span<const Module* const> inputs, std::string_view options);
Result<Module> load(ModuleKind kind, std::string_view bitcode);
Result<std::vector<SpecializationConstant>> inspect_spirv(std::string_view spirv);

}  // namespace weft::compiler
