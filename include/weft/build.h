// What goes into a build and what comes out: plain values, shared by the core, the drivers and the compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/kernel_info.h"

namespace weft::compiler {

enum class ModuleKind : std::uint8_t { kObject, kLibrary, kExecutable };

/// A program in the portable IR: LLVM bitcode for spir64 that calls the built-ins by their mangled names.
struct Module {
  ModuleKind kind = ModuleKind::kObject;
  std::string bitcode;
  std::vector<KernelInfo> kernels;   ///< Of an executable.
  std::uint64_t variable_bytes = 0;  ///< Of the program-scope variables in the global address space.
};

enum class Status : std::uint8_t { kOk, kInvalidOptions, kInvalidInput, kFailed, kOutOfMemory };

template <typename T>
struct Result {
  Status status = Status::kOk;
  std::string log;
  T value{};
};

struct Header {
  std::string name;
  std::string text;
};

/// A path that the preprocessor looked at, with the text it found there, if any. A cached result holds while all of
/// them are unchanged.
struct Dependency {
  std::string path;
  std::optional<std::string> text;
};

struct SpecializationConstant {
  std::uint32_t id = 0;
  std::string bytes;
};

struct Source {
  std::string text;  ///< OpenCL C, C++ for OpenCL or SPIR-V.
  bool is_spirv = false;
  std::string options;
  std::vector<Header> headers;
  std::vector<SpecializationConstant> constants;
  std::vector<std::string> capabilities;  ///< The device's extensions and OpenCL C features, by name.
  ModuleKind output = ModuleKind::kExecutable;
};

struct Compiled {
  Module module;
  std::vector<Dependency> dependencies;
};

}  // namespace weft::compiler
