// The extensions, language features and limits that hold for every device, and the versions that follow from them.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/opencl.h"

namespace weft {

/// In bytes, of buffers and of the origins of sub-buffers: that of `long16`.
inline constexpr std::size_t kBaseAlignment = 128;

/// The most that SVM and USM may ask for.
inline constexpr cl_uint kMaxAlignment = 1 << 21;

inline constexpr cl_uint kMaxPipePacketBytes = 1 << 16;
inline constexpr cl_uint kPreferredDeviceQueueBytes = 1 << 18;
inline constexpr cl_uint kMaxDeviceQueueBytes = 1 << 24;

inline constexpr cl_command_queue_properties kHostQueueProperties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

inline constexpr cl_mutable_dispatch_fields_khr kMutableDispatchFields =
    CL_MUTABLE_DISPATCH_GLOBAL_OFFSET_KHR | CL_MUTABLE_DISPATCH_GLOBAL_SIZE_KHR | CL_MUTABLE_DISPATCH_LOCAL_SIZE_KHR |
    CL_MUTABLE_DISPATCH_ARGUMENTS_KHR | CL_MUTABLE_DISPATCH_EXEC_INFO_KHR;

std::span<const cl_name_version> extensions();
std::span<const cl_name_version> language_features();

/// Whether `name` is among the extensions or the language features.
bool supports(std::string_view name);

/// The names of both, as the compiler takes them.
std::vector<std::string> capability_names();

/// 3.1 if all that it requires is there, and otherwise 3.0.
cl_version opencl_version();

/// Ascending.
std::vector<cl_name_version> language_versions();
std::vector<cl_name_version> spirv_versions();

/// The newest OpenCL C that accepts the programs of all versions before it.
cl_version compatible_language_version();

}  // namespace weft
