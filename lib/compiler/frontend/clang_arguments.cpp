// Builds Clang's command line. Math options are not on it: `apply_options` puts them on the IR, as it does for SPIR-V.
#include "lib/compiler/frontend/clang_arguments.h"

#include <algorithm>
#include <array>

#include "lib/compiler/common/limits.h"
#include "lib/compiler/frontend/source_files.h"

namespace weft::compiler {
namespace {

using Arguments = std::vector<std::string>;

constexpr std::array kFixed = {
    "-xcl", "-triple", "spir64-unknown-unknown", "-fdeclare-opencl-builtins", "-nostdsysteminc", "-nobuiltininc",
    // As for an optimised build, which has lifetime markers and the bodies of inline functions, but with no pass run.
    "-O2", "-discard-value-names", "-cl-kernel-arg-info", "-cl-fp32-correctly-rounded-divide-sqrt",
    // Kernels written for GPUs read memory as other types, pass vectors with unset components and define any name.
    "-relaxed-aliasing", "-no-enable-noundef-analysis", "-fno-builtin", "-fno-threadsafe-statics", "-fno-rtti",
    "-disable-pragma-debug-crash", "-ferror-limit", "20",
    // Enabling an extension that needs no pragma is harmless, and so is an option for another compiler's warning.
    "-Wno-ignored-pragmas", "-Wno-unknown-warning-option", "-D__OPENCL_VERSION__=310", "-DCL_VERSION_3_1=310"};

/// What older compilers only warned of.
constexpr std::array kLenient = {"incompatible-pointer-types", "int-conversion", "implicit-int", "return-mismatch"};

/// The features of extensions. Unlike the language's own, they have macros before OpenCL C 2.0.
constexpr std::array kExtensionFeatures = {"__opencl_c_ext_", "__opencl_c_integer_dot_product_",
                                           "__opencl_c_kernel_clock_"};

constexpr std::array kExtensionNames = {"'intel_sub_group_", "'work_group_reduce_", "'work_group_scan_",
                                        "'async_work_group_copy_"};

void add_capabilities(Arguments& arguments, const Language& language, const std::vector<std::string>& capabilities) {
  std::string list = "-cl-ext=-all,+cl_clang_storage_class_specifiers";
  for (const std::string& name : capabilities) {
    list += ",+" + name;
    // Clang defines only the macros that it knows, and only from the version that it knows them in.
    const bool has_macro = name.starts_with("cl_") || language.version >= 200 ||
                           std::ranges::any_of(kExtensionFeatures, [&](const char* p) { return name.starts_with(p); });
    if (name == "__opencl_c_images") arguments.emplace_back("-D__IMAGE_SUPPORT__=1");
    if (has_macro) arguments.push_back("-D" + name + "=1");
  }
  arguments.push_back(list);
}

void add_debug_info(Arguments& arguments, DebugInfo level) {
  if (level == DebugInfo::kNone) return;
  arguments.insert(arguments.end(),
                   {"-gembed-source", "-main-file-name", "<source>",
                    level == DebugInfo::kFull ? "-debug-info-kind=limited" : "-debug-info-kind=line-tables-only",
                    "-dwarf-version=5", "-fdebug-prefix-map=" + std::string(kProgramFolder) + "="});
}

}  // namespace

Arguments clang_arguments(const Options& options, const std::vector<std::string>& capabilities) {
  Arguments arguments(kFixed.begin(), kFixed.end());
  const auto add = [&](std::initializer_list<std::string> more) { arguments.insert(arguments.end(), more); };

  add({"-cl-std=" + std::string(options.language.clang_name), "-fbracket-depth", std::to_string(kMaxBracketDepth)});
  if (options.language.version == 310) add({"-U__OPENCL_C_VERSION__", "-D__OPENCL_C_VERSION__=310"});
  if (options.language.version < 200) add({"-cl-uniform-work-group-size"});
  if (options.single_precision_constants) add({"-cl-single-precision-constant"});
  if (options.fast_relaxed_math) add({"-D__FAST_RELAXED_MATH__=1"});
  add_capabilities(arguments, options.language, capabilities);
  add_debug_info(arguments, options.debug_info);

  if (std::ranges::find(options.warnings, "-Werror") == options.warnings.end()) {
    for (const char* warning : kLenient) add({std::string("-Wno-error=") + warning});
  }
  arguments.insert(arguments.end(), options.warnings.begin(), options.warnings.end());
  arguments.insert(arguments.end(), options.macros.begin(), options.macros.end());

  add({"-I", std::string(kProgramFolder), "-fmacro-prefix-map=" + std::string(kProgramFolder) + "="});
  for (const std::string& folder : options.include_folders) add({"-I", folder});
  add({"-I", ".", "-include", kBaseHeaderPath, kSourcePath});
  return arguments;
}

bool wants_extension_header(std::string_view log) {
  return std::ranges::any_of(kExtensionNames, [&](const char* name) {
    return log.find(std::string("undeclared identifier ") + name) != std::string_view::npos;
  });
}

}  // namespace weft::compiler
