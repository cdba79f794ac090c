// The blocks that a program enqueues from the device are its last kernels, hidden from the application.
#pragma once

#include <string_view>

namespace weft {

/// No kernel of the user's can have a name that begins so.
inline constexpr std::string_view kBlockPrefix = "block.";

constexpr bool is_block(std::string_view kernel_name) { return kernel_name.starts_with(kBlockPrefix); }

}  // namespace weft
