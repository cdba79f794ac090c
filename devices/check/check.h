// The driver that finds bugs in kernels. It runs compiled code, with guards around its accesses.
#pragma once

#include <memory>

#include "weft/driver.h"

namespace weft::check {

/// Whether WEFT_CHECK names a check of kernels.
bool is_wanted();

std::unique_ptr<driver::Device> open_device();

}  // namespace weft::check
