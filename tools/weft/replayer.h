// Makes the objects of a captured launch again, on any OpenCL device, and runs it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "lib/capture/capture.h"
#include "tools/weft/replayed_pipe.h"
#include "tools/weft/session.h"

namespace weft::tool {

capture::Capture read_capture(const std::string& path);

class Replayer {
 public:
  Replayer(Session& session, capture::Capture capture);

  /// With the stored pointers changed to the new addresses.
  const capture::Capture& capture() const { return capture_; }

  /// Restores all memory and runs the kernel. Returns the nanoseconds that the kernel took.
  std::uint64_t run();

  /// What a block holds now.
  std::string contents(std::size_t block);

 private:
  /// The home of a block: a variable, shared virtual memory, a buffer, or an image that has it alone.
  struct Home {
    std::byte* address = nullptr;
    cl_mem object = nullptr;
    const capture::Argument* image = nullptr;
  };

  /// What tells memory objects apart: block, offset, size, channel order and access.
  using View = std::tuple<std::uint32_t, std::uint64_t, std::uint64_t, std::uint32_t, cl_mem_flags>;

  static View view_of(const capture::Argument& argument);

  void place_variables();
  void place_shared_blocks();
  cl_mem buffer_of(std::uint32_t block);
  cl_mem make_buffer(const capture::Argument& argument);
  cl_mem make_image(const capture::Argument& argument);
  cl_mem pipe_of(const capture::Argument& argument);
  void set_argument(cl_uint index);
  void transfer(std::size_t block, std::string& bytes, bool to_device);

  Session& session_;
  capture::Capture capture_;
  cl_program program_;
  cl_kernel kernel_;
  std::vector<Home> homes_;
  std::map<View, cl_mem> views_;
  std::map<std::size_t, ReplayedPipe> pipes_;  ///< By block.
};

}  // namespace weft::tool
