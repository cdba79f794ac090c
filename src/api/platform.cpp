// Lists and describes the platform, and lists its devices.
#include "src/api/platform.h"

#include <ctime>

#include "src/api/api.h"
#include "src/api/reply.h"
#include "src/core/capabilities.h"

namespace weft::api {
namespace {

void check_list_outputs(cl_uint capacity, const void* list, const cl_uint* count) {
  require(list || count, CL_INVALID_VALUE, "both the list and the count to return are NULL");
  require(!list || capacity != 0, CL_INVALID_VALUE, "num_entries is zero");
}

void reply_platform_info(cl_platform_info name, const Reply& reply) {
  switch (name) {
    case CL_PLATFORM_PROFILE: return reply(kProfile);
    case CL_PLATFORM_VERSION: return reply(version_text("OpenCL", opencl_version()));
    case CL_PLATFORM_NUMERIC_VERSION: return reply(opencl_version());
    case CL_PLATFORM_NAME:
    case CL_PLATFORM_VENDOR: return reply("Weft");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return reply("WEFT");
    case CL_PLATFORM_EXTENSIONS: return reply(names_text(extensions()));
    case CL_PLATFORM_EXTENSIONS_WITH_VERSION: return reply(extensions());
    case CL_PLATFORM_HOST_TIMER_RESOLUTION: return reply(cl_ulong{timer_resolution()});
    case CL_PLATFORM_SEMAPHORE_TYPES_KHR: return reply(kSemaphoreTypes);
    default: Reply::unknown(name);
  }
}

}  // namespace

void check_platform(cl_platform_id handle) {
  if (handle) get<Platform>(handle, "platform");
}

Devices devices_of_type(cl_device_type type) {
  constexpr cl_device_type kKnown = CL_DEVICE_TYPE_DEFAULT | CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU |
                                    CL_DEVICE_TYPE_ACCELERATOR | CL_DEVICE_TYPE_CUSTOM;
  // Some bindings widen CL_DEVICE_TYPE_ALL as a signed number.
  const bool is_all = (type & CL_DEVICE_TYPE_ALL) == CL_DEVICE_TYPE_ALL;
  require(is_all || (type != 0 && !(type & ~kKnown)), CL_INVALID_DEVICE_TYPE, "device_type {:#x} is unknown", type);
  require(type & (Device::type() | CL_DEVICE_TYPE_DEFAULT), CL_DEVICE_NOT_FOUND, "there is no device of type {:#x}{}",
          type, type & CL_DEVICE_TYPE_GPU ? "; with WEFT_DEVICE_TYPE=gpu, Weft presents itself as a GPU" : "");

  const Devices& all = Platform::devices();
  require(!all.empty(), CL_DEVICE_NOT_FOUND, "WEFT_DEVICES names no driver");
  return type & Device::type() ? all : Devices{all.front()};
}

std::string version_text(const char* prefix, cl_version version) {
  return fmt::format("{} {}.{} Weft " WEFT_VERSION, prefix, CL_VERSION_MAJOR(version), CL_VERSION_MINOR(version));
}

std::size_t timer_resolution() {
  timespec resolution{};
  clock_getres(CLOCK_MONOTONIC, &resolution);
  return resolution.tv_nsec;
}

std::string names_text(std::span<const cl_name_version> entries) {
  std::string text;
  for (const cl_name_version& entry : entries) text.append(text.empty() ? "" : " ").append(entry.name);
  return text;
}

extern "C" {

cl_int clGetPlatformIDs(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  return call(nullptr, [&] {
    check_list_outputs(capacity, static_cast<const void*>(platforms), count);
    if (platforms) *platforms = handle_of(&Platform::instance());
    if (count) *count = 1;
  });
}

cl_int clIcdGetPlatformIDsKHR(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  return clGetPlatformIDs(capacity, platforms, count);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t capacity, void* value, size_t* size) {
  return call(platform, [&] {
    check_platform(platform);
    reply_platform_info(name, {capacity, value, size});
  });
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint capacity, cl_device_id* devices,
                      cl_uint* count) {
  return call(platform, [&] {
    check_platform(platform);
    check_list_outputs(capacity, static_cast<const void*>(devices), count);
    if (count) *count = 0;
    return_list(devices_of_type(type), capacity, devices, count, [](const auto& one) { return handle_of(one.get()); });
  });
}

// Both are hints, and the compiler stays loaded.
cl_int clUnloadCompiler() { return CL_SUCCESS; }

cl_int clUnloadPlatformCompiler(cl_platform_id platform) {
  return call(platform, [&] { get<Platform>(platform, "platform"); });
}

}  // extern "C"
}  // namespace weft::api
