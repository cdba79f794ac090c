// The fixture of tests that use Weft through the OpenCL API, as an application does.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "weft/opencl.h"

#define EXPECT_CL(call) EXPECT_EQ((call), CL_SUCCESS)
#define ASSERT_CL(call) ASSERT_EQ((call), CL_SUCCESS)

/// In an `ApiTest`, an extension function whose prototype the headers have right.
#define EXTENSION(name) extension_function<decltype(::name)>(#name)

namespace weft::test {

/// Throws, and so ends the test, unless `code` is `CL_SUCCESS`.
void check(cl_int code, const std::string& what = "an OpenCL call");

/// The code of a call that returns an object, given all its arguments but the last.
template <typename Function, typename... Args>
cl_int error_of(Function function, Args... args) {
  cl_int error = CL_SUCCESS;
  const auto result = function(args..., &error);
  EXPECT_EQ(result == nullptr, error != CL_SUCCESS);
  return error;
}

/// The answer of a clGet*Info function, given all its arguments up to the query's name.
template <typename T, typename Function, typename... Args>
std::vector<T> info_list(Function function, Args... args) {
  std::size_t size = 0;
  check(function(args..., 0, nullptr, &size), "a query's size");
  std::vector<T> items(size / sizeof(T));
  check(function(args..., size, static_cast<void*>(items.data()), nullptr), "a query");
  return items;
}

template <typename T, typename Function, typename... Args>
T info(Function function, Args... args) {
  if constexpr (std::is_same_v<T, std::string>) {
    return info_list<char>(function, args...).data();
  } else {
    const std::vector<T> items = info_list<T>(function, args...);
    EXPECT_EQ(items.size(), 1U);
    return items.at(0);
  }
}

/// As a kernel's argument, so many bytes of local memory.
struct Local {
  std::size_t bytes;
};

/// Has a context of all the platform's devices (WEFT_DEVICES chooses them), and an in-order queue on the first.
/// What its functions make is released when the test ends.
class ApiTest : public testing::Test {
 protected:
  using Sizes = std::vector<std::size_t>;

  ApiTest();
  ~ApiTest() override;

  /// Calls a clCreate* function with all its arguments but the last.
  template <typename Function, typename... Args>
  auto make(Function function, Args... args) {
    cl_int error = CL_SUCCESS;
    const auto handle = function(args..., &error);
    check(error, "making an object");
    return keep(handle);
  }

  cl_context keep(cl_context handle) { return release_later(handle, clReleaseContext); }
  cl_device_id keep(cl_device_id handle) { return release_later(handle, clReleaseDevice); }
  cl_command_queue keep(cl_command_queue handle) { return release_later(handle, clReleaseCommandQueue); }
  cl_mem keep(cl_mem handle) { return release_later(handle, clReleaseMemObject); }
  cl_sampler keep(cl_sampler handle) { return release_later(handle, clReleaseSampler); }
  cl_program keep(cl_program handle) { return release_later(handle, clReleaseProgram); }
  cl_kernel keep(cl_kernel handle) { return release_later(handle, clReleaseKernel); }
  cl_event keep(cl_event handle) { return release_later(handle, clReleaseEvent); }

  template <typename Handle>
  Handle release_later(Handle handle, cl_int (*release)(Handle)) {
    releases_.emplace_back([=] { return release(handle); });
    return handle;
  }

  /// Unbuilt.
  cl_program program_of(const std::string& source);
  std::string build_log(cl_program program) const;

  /// A failure shows the log.
  cl_program build(cl_program program, const std::string& options = "");
  cl_program build(const std::string& source, const std::string& options = "");
  cl_kernel kernel_of(const std::string& source, const std::string& options = "", const char* name = "k");

  template <typename T>
  cl_mem buffer_of(const std::vector<T>& items, cl_mem_flags flags = 0) {
    return make(clCreateBuffer, context, flags | CL_MEM_COPY_HOST_PTR, items.size() * sizeof(T),
                static_cast<void*>(const_cast<T*>(items.data())));
  }

  /// The whole buffer, after what is in `queue`.
  template <typename T>
  std::vector<T> read(cl_mem buffer) {
    std::vector<T> items(info<std::size_t>(clGetMemObjectInfo, buffer, CL_MEM_SIZE) / sizeof(T));
    check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, items.size() * sizeof(T), items.data(), 0, nullptr, nullptr));
    return items;
  }

  template <typename... Args>
  static void set_arguments(cl_kernel kernel, const Args&... args) {
    [[maybe_unused]] cl_uint index = 0;
    (set_argument(kernel, index++, args), ...);
  }

  /// Enqueues the kernel in `queue`. With no `local`, the runtime chooses.
  void launch(cl_kernel kernel, const Sizes& global, const Sizes& local = {}, const Sizes& offset = {});
  cl_int try_launch(cl_kernel kernel, const Sizes& global, const Sizes& local = {}, const Sizes& offset = {});

  bool has_extension(const std::string& name) const;

  template <typename Signature>
  Signature* extension_function(const char* name) const {
    return reinterpret_cast<Signature*>(extension_address(name));
  }

  cl_platform_id platform = nullptr;
  std::vector<cl_device_id> devices;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  cl_command_queue queue = nullptr;

  /// The last message that the context's callback got.
  static std::string last_message();

 private:
  template <typename T>
  static void set_argument(cl_kernel kernel, cl_uint index, const T& value) {
    check(clSetKernelArg(kernel, index, sizeof(T), static_cast<const void*>(&value)), "clSetKernelArg");
  }
  static void set_argument(cl_kernel kernel, cl_uint index, Local local);
  void* extension_address(const char* name) const;

  std::vector<std::function<cl_int()>> releases_;
};

}  // namespace weft::test
