// The reference driver: one thread, one work-item at a time, and the least optimisation.
#pragma once

#include <memory>

#include "weft/driver.h"

namespace weft::serial {

std::unique_ptr<driver::Device> open_device();

}  // namespace weft::serial
