// Keeps the count of allocated bytes. There is one for all devices, since they share the host's memory.
#include "src/core/storage.h"

#include <atomic>

#include "lib/support/error.h"
#include "src/core/device.h"

namespace weft {
namespace {

constinit std::atomic<std::size_t> allocated_bytes{0};

}  // namespace

Storage::Storage(const Device& device, const driver::AllocationRequest& request) : size_(request.size) {
  const std::size_t limit = device.info().memory_bytes;
  const std::size_t before = allocated_bytes.fetch_add(size_);
  try {
    require(size_ <= limit && before <= limit - size_, CL_MEM_OBJECT_ALLOCATION_FAILURE,
            "{} bytes do not fit: {} of the device's {} are in use", size_, before, limit);
    allocation_ = device.driver().allocate(request);
  } catch (...) {
    allocated_bytes -= size_;
    throw;
  }
}

Storage::~Storage() {
  if (allocation_) allocated_bytes -= size_;
}

}  // namespace weft
