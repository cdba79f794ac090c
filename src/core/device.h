// The platform, and its devices and their parts.
#pragma once

#include <list>
#include <memory>
#include <span>
#include <vector>

#include "src/core/object.h"
#include "weft/driver.h"

namespace weft {

class Device final : public Object {
 public:
  using Handle = cl_device_id;
  using Family = Device;
  static constexpr ObjectKind kKind{CL_INVALID_DEVICE};
  static constexpr const char* kName = "device";

  using PartitionType = std::vector<cl_device_partition_property>;

  Device(std::unique_ptr<driver::Device> backend, Device* parent, PartitionType partition_type);

  driver::Device& driver() const { return backend_; }
  const driver::DeviceInfo& info() const { return info_; }
  static cl_device_type type();

  /// Null for a root device.
  Device* parent() const { return parent_.get(); }
  const Device& root() const { return parent_ ? parent_->root() : *this; }

  /// The properties that made this part.
  const PartitionType& partition_type() const { return partition_type_; }
  std::vector<Ref<Device>> partition(const driver::Partition& how, const PartitionType& partition_type);

 private:
  ~Device() override;

  driver::Device& backend_;
  const driver::DeviceInfo& info_;
  std::list<std::unique_ptr<driver::Device>> owned_;  ///< The backend, in a list that can be spliced by a destructor.
  Ref<Device> parent_;
  PartitionType partition_type_;
};

using Devices = std::vector<Ref<Device>>;

/// Neither it nor its root devices are ever destroyed, because exit handlers may still use them.
class Platform final : public Object {
 public:
  using Handle = cl_platform_id;
  using Family = Platform;
  static constexpr ObjectKind kKind{CL_INVALID_PLATFORM};
  static constexpr const char* kName = "platform";

  static Platform& instance();

  /// Opens the drivers at the first call, so that a program that only lists platforms does not pay for them.
  static const Devices& devices();

 private:
  Platform() : Object(kKind, nullptr) {}
};

}  // namespace weft
