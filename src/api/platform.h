// What the queries of the platform and of its devices share.
#pragma once

#include <span>
#include <string>

#include "src/core/device.h"

namespace weft::api {

/// A null handle means Weft.
void check_platform(cl_platform_id handle);

/// Throws if `type` is not valid or there is no such device.
Devices devices_of_type(cl_device_type type);

/// Such as "OpenCL 3.1 Weft 1.2.3".
std::string version_text(const char* prefix, cl_version version);

/// With spaces between.
std::string names_text(std::span<const cl_name_version> entries);

/// Of the clock that devices and host share, in nanoseconds.
std::size_t timer_resolution();

inline constexpr const char* kProfile = "FULL_PROFILE";
inline constexpr cl_semaphore_type_khr kSemaphoreTypes[] = {CL_SEMAPHORE_TYPE_BINARY_KHR};

}  // namespace weft::api
