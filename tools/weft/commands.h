// The sub-commands of `weft`. Each returns the exit status, and throws `std::runtime_error` if it cannot do its job.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace weft::tool {

/// A program and its arguments.
using CommandLine = std::vector<std::string>;

struct BuildRequest {
  std::string file;  ///< OpenCL C or SPIR-V.
  std::string options;
};

struct ExplainRequest {
  BuildRequest build;
  std::string kernel;  ///< Empty: all.
  std::string emit = "remarks";
  std::vector<std::size_t> global_size{std::size_t{1} << 20};
  std::vector<std::size_t> group_size;
};

struct ReplayRequest {
  std::string file;
  std::string platform;  ///< Part of its name. Empty: this Weft.
  unsigned repeats = 1;
};

int run(const CommandLine& command);
int info();
int show_cache(bool clear);
int compile(const BuildRequest& request, const std::string& output);
int explain(const ExplainRequest& request);
int check(const CommandLine& command, const std::string& checks, const std::string& json_file);
int trace(const CommandLine& command, const std::string& output);
int capture_launch(const CommandLine& command, const std::string& kernel, unsigned launch, const std::string& output);
int replay(const ReplayRequest& request);

}  // namespace weft::tool
