// How a loader finds the entry points: through the table that every handle points to, or by name.
#include "weft/opencl.h"
// The dispatch table's header must see the version that the one above sets.
#include <CL/cl_icd.h>

#include "src/api/api.h"
#include "src/api/extension_functions.h"
#include "src/api/platform.h"

namespace weft {

// Debian's table ends with OpenCL 3.0.
static_assert(sizeof(cl_icd_dispatch) == 149 * sizeof(void*));

struct DispatchTable : cl_icd_dispatch {
  decltype(&::clGetKernelSuggestedLocalWorkSize) clGetKernelSuggestedLocalWorkSize;
};

constinit const DispatchTable kDispatchTable = [] {
  DispatchTable table{};
#define WEFT_ENTRY_POINT(name, version) table.name = name;
#include "src/api/entry_points.def"
#undef WEFT_ENTRY_POINT
  return table;
}();

namespace api {
namespace {

ExtensionFunctions loader_functions() {
  return {WEFT_EXTENSION_FUNCTION(clIcdGetPlatformIDsKHR), WEFT_EXTENSION_FUNCTION(clGetPlatformInfo)};
}

/// Extensions that have become part of OpenCL.
ExtensionFunctions promoted_functions() {
  return {
      {"clCreateCommandQueueWithPropertiesKHR", reinterpret_cast<void*>(clCreateCommandQueueWithProperties)},
      {"clCreateProgramWithILKHR", reinterpret_cast<void*>(clCreateProgramWithIL)},
      {"clGetKernelSuggestedLocalWorkSizeKHR", reinterpret_cast<void*>(clGetKernelSuggestedLocalWorkSize)},
      WEFT_EXTENSION_FUNCTION(clGetKernelSubGroupInfoKHR),
      // Older loaders do not export this.
      WEFT_EXTENSION_FUNCTION(clGetKernelSuggestedLocalWorkSize),
  };
}

void* find_function(cl_platform_id platform, const char* name, const char* entry_point = __builtin_FUNCTION()) {
  const auto search = [&]() -> void* {
    check_platform(platform);
    require(name, CL_INVALID_VALUE, "funcname is NULL");
    for (const auto list : {loader_functions, promoted_functions, command_buffer_functions, recording_functions,
                            semaphore_functions, usm_functions}) {
      for (const ExtensionFunction& function : list()) {
        if (function.name == name) return function.address;
      }
    }
    return nullptr;
  };
  return create(platform, nullptr, search, entry_point);
}

}  // namespace

extern "C" {

void* clGetExtensionFunctionAddress(const char* name) { return find_function(nullptr, name); }

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  return find_function(platform, name);
}

cl_int clGetKernelSubGroupInfoKHR(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info name,
                                  size_t input_size, const void* input, size_t capacity, void* value, size_t* size) {
  return clGetKernelSubGroupInfo(kernel, device, name, input_size, input, capacity, value, size);
}

}  // extern "C"
}  // namespace api
}  // namespace weft
