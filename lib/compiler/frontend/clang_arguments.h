// Says in Clang's own options what a build's options and the device's capabilities mean.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lib/compiler/frontend/options.h"

namespace weft::compiler {

/// The arguments of `clang -cc1`.
std::vector<std::string> clang_arguments(const Options& options, const std::vector<std::string>& capabilities);

/// Whether a failed build's log misses a function that the header of extensions declares.
bool wants_extension_header(std::string_view log);

}  // namespace weft::compiler
