// The options of clBuildProgram, clCompileProgram and clLinkProgram, parsed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::compiler {

struct Language {
  std::string_view clang_name = "CL1.2";
  std::uint32_t version = 120;  ///< Of OpenCL C, or of the OpenCL C that this C++ is compatible with.
  bool is_cxx = false;
};

enum class DebugInfo : std::uint8_t { kNone, kLines, kFull };

struct Options {
  Language language;
  DebugInfo debug_info = DebugInfo::kNone;
  std::vector<std::string> macros;  ///< "-DNAME=VALUE" and "-UNAME", in their order.
  std::vector<std::string> include_folders;
  std::vector<std::string> warnings;  ///< "-w" and "-W...".

  bool single_precision_constants = false;
  bool argument_info = false;
  bool uniform_groups = false;

  bool flush_denormals = false;
  bool contract = false;
  bool no_signed_zeros = false;
  bool unsafe_math = false;
  bool fast_relaxed_math = false;

  bool create_library = false;
  bool enable_link_options = false;
};

enum class Stage : std::uint8_t { kCompile, kLink };

/// Throws a `Refusal` that names an option which is unknown, malformed or not for that stage.
Options parse_options(std::string_view text, Stage stage);

}  // namespace weft::compiler
