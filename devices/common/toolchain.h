// The compiler's steps behind the disk cache. A hit never loads the compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "devices/common/tile_search.h"
#include "lib/cache/digest.h"
#include "lib/compiler/instrumented.h"

namespace weft::cpu {

struct PortableModule {
  compiler::Module module;
  cache::Digest identity{};  ///< Of its kind and bitcode. All that is generated from it is cached under this.
};

compiler::Result<PortableModule> compile_module(const compiler::Source& source);
compiler::Result<PortableModule> link_modules(std::span<const PortableModule* const> inputs, std::string_view options);
compiler::Result<PortableModule> load_module(compiler::ModuleKind kind, std::string_view bitcode);
compiler::Result<std::vector<compiler::SpecializationConstant>> inspect_spirv(std::string_view spirv);

struct GeneratedCode {
  compiler::Code code;
  std::uint64_t compile_nanoseconds = 0;
};

/// Only looks in the cache.
std::optional<GeneratedCode> find_code(const PortableModule& module, const KernelInfo& kernel,
                                       const compiler::Variant& variant);

/// How far the search for the tiles of an exact variant has come, in any process.
TileSearch find_search(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& exact);
void keep_search(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& exact,
                 const TileSearch& search);

/// These two throw `Error` with the compiler's log.
GeneratedCode generate_code(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& variant);
std::string generate_variables(const PortableModule& module);

// For the tools. These throw too, and are not cached.
compiler::Explanation explain_code(const PortableModule& module, const KernelInfo& kernel,
                                   const compiler::Variant& variant);
std::pair<PortableModule, std::vector<compiler::CheckedKernel>> instrument_module(
    const PortableModule& module, const compiler::Instrumentation& wanted);
compiler::ExposedVariables expose_variables(const PortableModule& module);

}  // namespace weft::cpu
