// All that the core asks of a driver. Any call may run beside any other. A call that fails throws `weft::Error` or
// `std::bad_alloc`, and leaves everything usable.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "weft/build.h"
#include "weft/command.h"
#include "weft/device_info.h"
#include "weft/kernel_info.h"

namespace weft::driver {

struct AllocationRequest {
  enum class Kind : std::uint8_t {
    kBytes,        ///< A buffer, an image, SVM or USM.
    kPipe,         ///< An empty pipe for `size / packet_size` packets.
    kDeviceQueue,  ///< An empty device queue of `size` bytes.
  };

  Kind kind = Kind::kBytes;
  std::size_t size = 0;
  std::size_t alignment = 128;
  std::uint32_t packet_size = 0;
};

/// Host memory that every device can use. It is freed with this object, which may outlive its device.
class Allocation {
 public:
  virtual ~Allocation() = default;
  virtual std::byte* data() const = 0;
};

/// What a launch or a query knows of the range. Unused dimensions have size 1.
struct PlanRequest {
  std::uint32_t dimensions = 1;
  std::array<std::uint64_t, 3> global_size{1, 1, 1};
  std::array<std::uint64_t, 3> group_size{};  ///< Zeros if the driver is to choose.
};

struct Plan {
  /// As requested, or else chosen: within `max_group_size`, and dividing the range if the kernel needs that.
  std::array<std::uint64_t, 3> group_size{1, 1, 1};
  std::uint32_t sub_group_size = 1;  ///< Of all but the last sub-group of such a group.
  std::uint32_t max_group_size = 1;
  std::uint32_t preferred_multiple = 1;
};

/// A compiled object, a library or an executable. It serves the device that made it and every part of that device.
class Program {
 public:
  virtual ~Program() = default;

  /// The kind, the kernels and the size of the variables. The core does not read the bitcode.
  virtual const compiler::Module& module() const = 0;

  /// The program binary. Every call gives the same bytes.
  virtual std::string serialize() const = 0;

  /// Runs at each enqueue, so it is quick and compiles nothing.
  virtual Plan plan(std::uint32_t kernel, const PlanRequest& request) const = 0;

  /// Finds or generates the code for a launch, and lays out its local memory. Runs once, on the enqueueing thread.
  virtual void prepare(Launch& launch) = 0;
};

/// The program is null unless the status is `kOk`.
using Built = compiler::Result<std::shared_ptr<Program>>;

/// The core never destroys a root device. It destroys a part only on a thread that is not inside `finished`.
class Device {
 public:
  virtual ~Device() = default;

  virtual const DeviceInfo& info() const = 0;
  virtual std::vector<std::unique_ptr<Device>> partition(const Partition& how) = 0;

  /// The core counts allocations against `DeviceInfo::memory_bytes` itself.
  virtual std::unique_ptr<Allocation> allocate(const AllocationRequest& request) = 0;

  virtual Built compile(const compiler::Source& source) = 0;

  /// The inputs come from devices of the same driver.
  virtual Built link(std::span<const Program* const> inputs, std::string_view options) = 0;

  /// Reads what `serialize` wrote. Anything else is `kInvalidInput`.
  virtual Built load(std::string_view binary) = 0;

  /// Validates SPIR-V, and lists its specialization constants.
  virtual compiler::Result<std::vector<compiler::SpecializationConstant>> inspect(std::string_view spirv) = 0;

  /// Has the job run without any further call, beside other jobs or in any order. Failures go to `Job::finished`. A
  /// short copy or fill may be finished before this returns; a launch or a call is never run here.
  virtual void submit(Job& job) noexcept = 0;

  /// Lends a thread that waits for `status` to become zero or negative: it may run jobs and spin briefly. Returns when
  /// that has happened or when there is nothing worth doing; the core then sleeps.
  virtual void assist(const std::atomic<std::int32_t>& status) noexcept = 0;
};

/// The root devices, as `WEFT_DEVICES` chooses and orders them. Defined in devices/, the only place that names drivers.
std::vector<std::unique_ptr<Device>> open_devices();

}  // namespace weft::driver
