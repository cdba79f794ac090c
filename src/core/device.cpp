// Opens the root devices, and makes and disposes of their parts.
#include "src/core/device.h"

#include <mutex>
#include <utility>

#include "lib/support/fork.h"
#include "lib/support/settings.h"
#include "src/core/pending.h"

namespace weft {
namespace {

using Backends = std::list<std::unique_ptr<driver::Device>>;

/// Destroys `backends` and those put aside earlier. A part's last reference may go on one of its own workers, which
/// cannot wait for itself to end: inside a task, they are put aside instead.
void dispose(Backends backends) {
  static constinit std::mutex mutex;
  static auto& put_aside = *new Backends;
  const std::scoped_lock lock(mutex);
  if (pending::inside_task()) {
    put_aside.splice(put_aside.end(), backends);
  } else {
    backends.splice(backends.end(), put_aside);
  }
}

Devices wrap(std::vector<std::unique_ptr<driver::Device>> backends, Device* parent,
             const Device::PartitionType& partition_type) {
  Devices devices;
  for (auto& backend : backends) devices.push_back(make_ref<Device>(std::move(backend), parent, partition_type));
  return devices;
}

}  // namespace

Device::Device(std::unique_ptr<driver::Device> backend, Device* parent, PartitionType partition_type)
    : Object(kKind, nullptr),
      backend_(*backend),
      info_(backend->info()),
      parent_(parent),
      partition_type_(std::move(partition_type)) {
  // Here the first call can still fail for want of memory, which in the destructor it could not.
  dispose({});
  owned_.push_back(std::move(backend));
}

Device::~Device() { dispose(std::move(owned_)); }

cl_device_type Device::type() { return settings().presents_as_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU; }

Devices Device::partition(const driver::Partition& how, const PartitionType& partition_type) {
  return wrap(backend_.partition(how), this, partition_type);
}

Platform& Platform::instance() {
  static Platform& platform = *new Platform;
  return platform;
}

const Devices& Platform::devices() {
  const ForkDelay delay;
  static const Devices& devices = *new Devices(wrap(driver::open_devices(), nullptr, {}));
  return devices;
}

}  // namespace weft
