// The command's own use of OpenCL, through the system's loader like any application.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/opencl.h"

namespace weft::tool {

/// A context and a queue on one device. It releases all that was made through it.
class Session {
 public:
  /// On the first device of the platform whose name contains `platform` or, if that is empty, of this Weft.
  explicit Session(const std::string& platform = "");
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  cl_device_id device() const { return device_; }
  cl_context context() const { return context_; }
  cl_command_queue queue() const { return queue_; }
  bool is_weft() const { return is_weft_; }
  std::string describe(cl_device_info name) const { return text_of(clGetDeviceInfo, device_, name); }

  /// Throws, with the runtime's own message if it gave one, unless `code` is `CL_SUCCESS`.
  void check(cl_int code, std::string_view action) const;

  /// Calls `function`, which takes the place for an error code last, and releases the result later.
  template <typename Handle, typename Function, typename... Args>
  Handle make(std::string_view action, cl_int (*release)(Handle), Function function, Args... args) {
    cl_int code = CL_SUCCESS;
    Handle handle = function(args..., &code);
    check(code, action);
    defer([=] { release(handle); });
    return handle;
  }

  void defer(std::function<void()> release) { releases_.list.push_back(std::move(release)); }

  /// These throw with the build's log, or else print it.
  cl_program build_source(std::string_view source_or_spirv, const std::string& options);
  cl_program build_binary(std::string_view binary);

  /// Runs a kernel whose first argument is a buffer, which starts as `bytes` and is read back.
  void run_on(cl_program program, const char* name, std::size_t items, std::span<std::byte> bytes,
              cl_mem second = nullptr);

  /// The answer to a query, given the arguments up to its name.
  template <typename Function, typename... Args>
  static std::string text_of(Function function, Args... args) {
    std::size_t size = 0;
    function(args..., 0, nullptr, &size);
    std::string text(size, '\0');
    function(args..., size, text.data(), nullptr);
    return text.substr(0, text.find('\0'));
  }

 private:
  struct Releases {
    ~Releases() {
      for (; !list.empty(); list.pop_back()) list.back()();
    }
    std::vector<std::function<void()>> list;
  };

  cl_program build(cl_program program, const std::string& options) const;

  std::string last_message_;
  Releases releases_;
  bool is_weft_ = false;
  cl_device_id device_ = nullptr;
  cl_context context_ = nullptr;
  cl_command_queue queue_ = nullptr;
};

bool is_spirv(std::string_view file);

}  // namespace weft::tool
