// What SPIR-V modules may use, as `cl_khr_spirv_queries` reports it. It follows from the table of capabilities.
#pragma once

#include <vector>

#include "weft/opencl.h"

namespace weft {

std::vector<const char*> spirv_instruction_sets();
std::vector<const char*> spirv_extensions();
std::vector<cl_uint> spirv_capabilities();

}  // namespace weft
