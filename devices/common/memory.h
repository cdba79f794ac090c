// The memory behind buffers and images.
#pragma once

#include <cstddef>
#include <memory>

#include "weft/driver.h"

namespace weft::cpu {

/// Its contents are unspecified. Throws `CL_MEM_OBJECT_ALLOCATION_FAILURE` if the system refuses.
std::unique_ptr<driver::Allocation> allocate_bytes(std::size_t size, std::size_t alignment);

}  // namespace weft::cpu
