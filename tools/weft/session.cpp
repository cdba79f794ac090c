// Finds a device, and builds programs for it.
#include "tools/weft/session.h"

#include <algorithm>
#include <cctype>

#include "tools/weft/system.h"

namespace weft::tool {
namespace {

std::string lowered(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

cl_platform_id find_platform(const std::string& wanted) {
  if (wanted.empty()) select_weft();
  cl_uint count = 0;
  clGetPlatformIDs(0, nullptr, &count);
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) clGetPlatformIDs(count, platforms.data(), nullptr);
  std::string names;
  for (cl_platform_id platform : platforms) {
    const std::string name = Session::text_of(clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    if (lowered(name).find(lowered(wanted)) != std::string::npos) return platform;
    names += (names.empty() ? "" : ", ") + name;
  }
  if (wanted.empty()) give_up("the OpenCL loader finds no device in {}; `weft info` tells why", runtime_path());
  give_up("no platform's name contains '{}'; the loader finds {}", wanted, names.empty() ? "none" : names);
}

}  // namespace

bool is_spirv(std::string_view file) { return file.starts_with("\x03\x02\x23\x07"); }

Session::Session(const std::string& platform) {
  cl_platform_id found = find_platform(platform);
  is_weft_ = text_of(clGetPlatformInfo, found, CL_PLATFORM_NAME) == "Weft";
  check(clGetDeviceIDs(found, CL_DEVICE_TYPE_ALL, 1, &device_, nullptr), "find a device");
  const auto remember = [](const char* message, const void* /*details*/, std::size_t /*size*/, void* last) {
    *static_cast<std::string*>(last) = message;
  };
  context_ = make("make a context", clReleaseContext, clCreateContext, nullptr, 1, &device_, +remember, &last_message_);
  queue_ =
      make("make a queue", clReleaseCommandQueue, clCreateCommandQueue, context_, device_, CL_QUEUE_PROFILING_ENABLE);
}

void Session::check(cl_int code, std::string_view action) const {
  if (code == CL_SUCCESS) return;
  give_up("cannot {}: {}", action, last_message_.empty() ? fmt::format("OpenCL error {}", code) : last_message_);
}

cl_program Session::build(cl_program program, const std::string& options) const {
  const cl_int code = clBuildProgram(program, 1, &device_, options.c_str(), nullptr, nullptr);
  const std::string log = text_of(clGetProgramBuildInfo, program, device_, CL_PROGRAM_BUILD_LOG);
  if (code != CL_SUCCESS && !log.empty())
    give_up("the program does not build:\n{}", log.substr(0, log.find_last_not_of('\n') + 1));
  check(code, "build the program");
  if (is_weft_) fmt::print(stderr, "{}", log);
  return program;
}

cl_program Session::build_source(std::string_view source_or_spirv, const std::string& options) {
  const char* text = source_or_spirv.empty() ? "" : source_or_spirv.data();
  const std::size_t size = source_or_spirv.size();
  return build(is_spirv(source_or_spirv)
                   ? make("read the SPIR-V", clReleaseProgram, clCreateProgramWithIL, context_, text, size)
                   : make("read the source", clReleaseProgram, clCreateProgramWithSource, context_, 1, &text, &size),
               options);
}

void Session::run_on(cl_program program, const char* name, std::size_t items, std::span<std::byte> bytes,
                     cl_mem second) {
  cl_kernel kernel = make("find a kernel", clReleaseKernel, clCreateKernel, program, name);
  cl_mem buffer = make("make a buffer", clReleaseMemObject, clCreateBuffer, context_, CL_MEM_COPY_HOST_PTR,
                       bytes.size(), bytes.data());
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<void*>(&buffer)), "set an argument");
  if (second) check(clSetKernelArg(kernel, 1, sizeof(cl_mem), static_cast<void*>(&second)), "set an argument");
  check(clEnqueueNDRangeKernel(queue_, kernel, 1, nullptr, &items, nullptr, 0, nullptr, nullptr), "run a kernel");
  check(clEnqueueReadBuffer(queue_, buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0, nullptr, nullptr),
        "read its result");
}

cl_program Session::build_binary(std::string_view binary) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  const std::size_t size = binary.size();
  return build(make("read the binary", clReleaseProgram, clCreateProgramWithBinary, context_, 1, &device_, &size,
                    &bytes, nullptr),
               "");
}

}  // namespace weft::tool
