// The `weft_rt_*` functions that kernels may call.
#pragma once

#include <string_view>

namespace weft::cpu {

/// Null if there is none of that name.
const void* host_function(std::string_view name);

}  // namespace weft::cpu
