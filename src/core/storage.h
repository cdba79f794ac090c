// Memory from a driver, counted against the size that devices report.
#pragma once

#include <cstddef>
#include <memory>

#include "weft/driver.h"

namespace weft {

class Device;

class Storage {
 public:
  Storage() = default;

  /// Throws `CL_MEM_OBJECT_ALLOCATION_FAILURE` if the device's memory is used up or the system refuses.
  Storage(const Device& device, const driver::AllocationRequest& request);

  Storage(Storage&&) = default;
  Storage& operator=(Storage&&) = delete;
  ~Storage();

  std::byte* data() const { return allocation_ ? allocation_->data() : nullptr; }
  std::size_t size() const { return size_; }

 private:
  std::unique_ptr<driver::Allocation> allocation_;
  std::size_t size_ = 0;
};

}  // namespace weft
