// Sets a test's context up, and builds and launches for it.
#include "tests/api/fixture.h"

#include <mutex>
#include <stdexcept>

namespace weft::test {
namespace {

std::mutex message_mutex;
std::string message;

void remember_message(const char* text, const void* /*details*/, std::size_t /*size*/, void* /*data*/) {
  const std::scoped_lock lock(message_mutex);
  message = text;
}

std::string remembered_message() {
  const std::scoped_lock lock(message_mutex);
  return message;
}

}  // namespace

void check(cl_int code, const std::string& what) {
  if (code != CL_SUCCESS)
    throw std::runtime_error(what + " gave " + std::to_string(code) + ": " + remembered_message());
}

ApiTest::ApiTest() {
  remember_message("", nullptr, 0, nullptr);
  check(clGetPlatformIDs(1, &platform, nullptr), "clGetPlatformIDs");
  if (info<std::string>(clGetPlatformInfo, platform, CL_PLATFORM_NAME) != "Weft") {
    throw std::runtime_error("the platform is not Weft: set OCL_ICD_VENDORS to the build's vendors folder");
  }
  const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(platform),
                                              0};
  context = make(clCreateContextFromType, properties, CL_DEVICE_TYPE_ALL, remember_message, nullptr);
  devices = info_list<cl_device_id>(clGetContextInfo, context, CL_CONTEXT_DEVICES);
  device = devices.at(0);
  queue = make(clCreateCommandQueueWithProperties, context, device, nullptr);
}

ApiTest::~ApiTest() {
  EXPECT_CL(clFinish(queue));
  for (; !releases_.empty(); releases_.pop_back()) EXPECT_CL(releases_.back()());
}

std::string ApiTest::last_message() { return remembered_message(); }

cl_program ApiTest::program_of(const std::string& source) {
  const char* text = source.c_str();
  return make(clCreateProgramWithSource, context, 1, &text, nullptr);
}

std::string ApiTest::build_log(cl_program program) const {
  return info<std::string>(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
}

cl_program ApiTest::build(cl_program program, const std::string& options) {
  const cl_int code = clBuildProgram(program, 0, nullptr, options.c_str(), nullptr, nullptr);
  if (code != CL_SUCCESS)
    throw std::runtime_error("the build gave " + std::to_string(code) + ":\n" + build_log(program));
  return program;
}

cl_program ApiTest::build(const std::string& source, const std::string& options) {
  return build(program_of(source), options);
}

cl_kernel ApiTest::kernel_of(const std::string& source, const std::string& options, const char* name) {
  return make(clCreateKernel, build(source, options), name);
}

void ApiTest::set_argument(cl_kernel kernel, cl_uint index, Local local) {
  check(clSetKernelArg(kernel, index, local.bytes, nullptr), "clSetKernelArg");
}

void ApiTest::launch(cl_kernel kernel, const Sizes& global, const Sizes& local, const Sizes& offset) {
  check(try_launch(kernel, global, local, offset), "clEnqueueNDRangeKernel");
}

cl_int ApiTest::try_launch(cl_kernel kernel, const Sizes& global, const Sizes& local, const Sizes& offset) {
  return clEnqueueNDRangeKernel(queue, kernel, global.size(), offset.empty() ? nullptr : offset.data(), global.data(),
                                local.empty() ? nullptr : local.data(), 0, nullptr, nullptr);
}

bool ApiTest::has_extension(const std::string& name) const {
  const std::string all = " " + info<std::string>(clGetDeviceInfo, device, CL_DEVICE_EXTENSIONS) + " ";
  return all.find(" " + name + " ") != std::string::npos;
}

void* ApiTest::extension_address(const char* name) const {
  void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
  if (!address) throw std::runtime_error(std::string("there is no ") + name);
  return address;
}

}  // namespace weft::test
