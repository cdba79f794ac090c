// Gives a debugger what it needs to stop in kernels, as WEFT_DEBUG asks.
#pragma once

#include <memory>

#include "weft/driver.h"

namespace weft::watch {

/// `device` must be one that does not optimise.
std::unique_ptr<driver::Device> for_debugging(std::unique_ptr<driver::Device> device);

}  // namespace weft::watch
