// The production driver: vector code on all the CPUs that the process may use.
#pragma once

#include <memory>

#include "weft/driver.h"

namespace weft::pthread {

std::unique_ptr<driver::Device> open_device();

}  // namespace weft::pthread
