// The names of OpenCL's error codes.
#pragma once

#include "weft/opencl.h"

namespace weft {

const char* error_name(cl_int code) noexcept;

}  // namespace weft
