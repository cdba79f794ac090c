// The text of the OpenCL C headers that are built into the compiler.
#pragma once

#include <string_view>

namespace weft::compiler {

extern const std::string_view kBaseHeader;
extern const std::string_view kExtensionHeader;

}  // namespace weft::compiler
