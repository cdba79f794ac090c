// A pipe whose packets the host can set and take. OpenCL gives it no access, so small kernels do that.
#pragma once

#include <cstdint>
#include <string>

#include "tools/weft/session.h"

namespace weft::tool {

class ReplayedPipe {
 public:
  ReplayedPipe(Session& session, std::uint32_t packet_size, std::uint64_t bytes);

  cl_mem handle() const { return pipe_; }

  /// Replaces all its packets, and returns those that it had.
  std::string exchange(const std::string& packets);

  /// Work-items write to a pipe in any order, so packets are compared in this one.
  std::string sorted(std::string_view packets) const;

 private:
  Session& session_;
  std::uint32_t packet_size_;
  std::uint64_t bytes_;
  cl_mem pipe_;
  cl_program program_;
};

}  // namespace weft::tool
