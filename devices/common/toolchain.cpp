// Each step looks for its result under a key made of all its inputs. A module is stored once, under its identity, so a
// program that comes back as a binary finds what was made of it when it came as source.
#include "devices/common/toolchain.h"

#include <sys/stat.h>

#include <algorithm>
#include <utility>

#include "devices/common/installation.h"
#include "devices/common/machine.h"
#include "devices/common/stored_types.h"
#include "lib/report/trace.h"
#include "lib/support/clock.h"
#include "lib/support/error.h"
#include "lib/support/file.h"
#include "lib/support/float_modes.h"
#include "lib/support/fork.h"
#include "lib/support/log.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

struct SeenFile {
  std::string path;
  std::optional<cache::Digest> content;
};

/// How a build ended, and the files on which that depends.
struct BuildRecord {
  std::string log;
  cache::Digest module{};
  std::vector<SeenFile> files;
};

}  // namespace
}  // namespace weft::cpu

WEFT_STORED_FIELDS(weft::cpu::SeenFile, path, content);
WEFT_STORED_FIELDS(weft::cpu::BuildRecord, log, module, files);
WEFT_STORED_FIELDS(weft::cpu::TileSearch, taken, ruled_out, has_ended, base_is_faster);
WEFT_STORED_FIELDS(weft::cpu::GeneratedCode, code, compile_nanoseconds);

namespace weft::cpu {
namespace {

using compiler::Compiler;
using compiler::Result;
using compiler::Status;

template <typename Step>
auto run_compiler(const Step& step, std::string_view what = "compile") {
  const trace::Span span("compiler", what);
  const ForkDelay delay;
  const DefaultFloatModes modes;
  return step(the_compiler());
}

std::optional<cache::Digest> digest_if_present(const std::optional<std::string>& text) {
  return text ? std::optional(cache::digest_of(*text)) : std::nullopt;
}

bool is_unchanged(const SeenFile& file) {
  struct stat status{};
  const bool is_regular = stat(file.path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
  return file.content == digest_if_present(is_regular ? read_file(file.path) : std::nullopt);
}

cache::Digest identity_of(compiler::ModuleKind kind, std::string_view bitcode) {
  return cache_key("module", kind, cache::digest_of(bitcode));
}

std::optional<Result<PortableModule>> recall_module(const cache::Digest& identity, std::string log) {
  auto module = recall<compiler::Module>(identity);
  if (!module) return std::nullopt;
  return Result<PortableModule>{.log = std::move(log), .value = {*std::move(module), identity}};
}

std::optional<Result<PortableModule>> recall_build(const cache::Digest& key) {
  auto record = recall<BuildRecord>(key);
  if (!record || !std::ranges::all_of(record->files, is_unchanged)) return std::nullopt;
  return recall_module(record->module, std::move(record->log));
}

Result<PortableModule> remember_build(const cache::Digest& key, Result<compiler::Module> built,
                                      std::vector<SeenFile> files = {}) {
  if (built.status != Status::kOk) return {.status = built.status, .log = std::move(built.log)};
  const cache::Digest identity = identity_of(built.value.kind, built.value.bitcode);
  remember(identity, built.value);
  remember(key, BuildRecord{built.log, identity, std::move(files)});
  return {.log = std::move(built.log), .value = {std::move(built.value), identity}};
}

template <typename T>
T generated(Result<T> result, std::string_view what) {
  require(result.status == Status::kOk,
          result.status == Status::kOutOfMemory ? CL_OUT_OF_HOST_MEMORY : CL_OUT_OF_RESOURCES,
          "no code could be generated for {}: {}", what, result.log);
  return std::move(result.value);
}

cache::Digest code_key(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& variant) {
  return cache_key("code", module.identity, kernel.name, variant, the_machine().cpu.target);
}

}  // namespace

Result<PortableModule> compile_module(const compiler::Source& source) {
  const cache::Digest key = cache_key("compile", source);
  if (auto known = recall_build(key)) return *std::move(known);
  auto [status, log, compiled] = run_compiler([&](const Compiler& compiler) { return compiler.compile(source); });
  std::vector<SeenFile> files;
  files.reserve(compiled.dependencies.size());
  for (const auto& [path, text] : compiled.dependencies) files.push_back({path, digest_if_present(text)});
  return remember_build(key, {status, std::move(log), std::move(compiled.module)}, std::move(files));
}

Result<PortableModule> link_modules(std::span<const PortableModule* const> inputs, std::string_view options) {
  std::vector<cache::Digest> identities;
  std::vector<const compiler::Module*> modules;
  for (const PortableModule* input : inputs) {
    identities.push_back(input->identity);
    modules.push_back(&input->module);
  }
  const cache::Digest key = cache_key("link", identities, options);
  if (auto known = recall_build(key)) return *std::move(known);
  return remember_build(key, run_compiler([&](const Compiler& compiler) { return compiler.link(modules, options); }));
}

Result<PortableModule> load_module(compiler::ModuleKind kind, std::string_view bitcode) {
  const cache::Digest identity = identity_of(kind, bitcode);
  if (auto known = recall_module(identity, "")) return *std::move(known);
  auto [status, log, module] = run_compiler([&](const Compiler& compiler) { return compiler.load(kind, bitcode); });
  if (status == Status::kOk) remember(identity, module);
  return {status, std::move(log), {std::move(module), identity}};
}

Result<std::vector<compiler::SpecializationConstant>> inspect_spirv(std::string_view spirv) {
  const cache::Digest key = cache_key("inspect", cache::digest_of(spirv));
  if (auto known = recall<std::vector<compiler::SpecializationConstant>>(key)) return {.value = *std::move(known)};
  auto result = run_compiler([&](const Compiler& compiler) { return compiler.inspect_spirv(spirv); });
  if (result.status == Status::kOk) remember(key, result.value);
  return result;
}

std::optional<GeneratedCode> find_code(const PortableModule& module, const KernelInfo& kernel,
                                       const compiler::Variant& variant) {
  return recall<GeneratedCode>(code_key(module, kernel, variant));
}

TileSearch find_search(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& exact) {
  return recall<TileSearch>(cache_key("search", code_key(module, kernel, exact))).value_or(TileSearch{});
}

void keep_search(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& exact,
                 const TileSearch& search) {
  remember(cache_key("search", code_key(module, kernel, exact)), search);
}

GeneratedCode generate_code(const PortableModule& module, const KernelInfo& kernel, const compiler::Variant& variant) {
  if (auto known = find_code(module, kernel, variant)) return *std::move(known);
  std::uint64_t nanoseconds = 0;
  auto result = run_compiler(
      [&](const Compiler& compiler) {
        const std::uint64_t start = monotonic_nanoseconds();
        auto code = compiler.generate(module.module, kernel, variant, the_machine().cpu.target);
        nanoseconds = monotonic_nanoseconds() - start;
        return code;
      },
      "generate " + kernel.name);
  GeneratedCode code{generated(std::move(result), kernel.name), nanoseconds};
  log(LogLevel::kInfo, "generated {} for groups of {}x{}x{} in a range of {}x{}x{} (0: any), in {} ms", kernel.name,
      variant.group_size[0], variant.group_size[1], variant.group_size[2], variant.global_size[0],
      variant.global_size[1], variant.global_size[2], nanoseconds / 1'000'000);
  remember(code_key(module, kernel, variant), code);
  return code;
}

std::string generate_variables(const PortableModule& module) {
  const compiler::Target& target = the_machine().cpu.target;
  const cache::Digest key = cache_key("variables", module.identity, target);
  if (auto known = recall<std::string>(key)) return *std::move(known);
  std::string object = generated(
      run_compiler([&](const Compiler& compiler) { return compiler.generate_variables(module.module, target); }),
      "the program's variables");
  remember(key, object);
  return object;
}

compiler::Explanation explain_code(const PortableModule& module, const KernelInfo& kernel,
                                   const compiler::Variant& variant) {
  const compiler::Target& target = the_machine().cpu.target;
  return generated(
      run_compiler([&](const Compiler& compiler) { return compiler.explain(module.module, kernel, variant, target); }),
      kernel.name);
}

std::pair<PortableModule, std::vector<compiler::CheckedKernel>> instrument_module(
    const PortableModule& module, const compiler::Instrumentation& wanted) {
  auto [checked, kernels] = generated(
      run_compiler([&](const Compiler& compiler) { return compiler.instrument(module.module, wanted); }), "the checks");
  const cache::Digest identity = identity_of(checked.kind, checked.bitcode);
  return {PortableModule{std::move(checked), identity}, std::move(kernels)};
}

compiler::ExposedVariables expose_variables(const PortableModule& module) {
  return generated(run_compiler([&](const Compiler& compiler) { return compiler.expose_variables(module.module); }),
                   "the program's variables");
}

}  // namespace weft::cpu
