// The work that a device is given: plain values over host memory, which all drivers share.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "weft/kernel_abi.h"

namespace weft::driver {

class Program;

/// Bytes in a row, rows in a slice, and slices. A linear transfer is `{size, 1, 1}`.
using Extent = std::array<std::size_t, 3>;

/// Where an `Extent` lies. A pitch matters only if there is more than one row or slice.
struct Strided {
  std::byte* base = nullptr;
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
};

/// The two sides are either the same, and then there is nothing to do, or do not overlap.
struct Copy {
  Strided to;
  Strided from;
  Extent extent{};
};

inline constexpr std::size_t kMaxPatternBytes = 128;

/// Each row is a whole number of patterns.
struct Fill {
  Strided to;
  Extent extent{};
  std::size_t pattern_size = 1;
  std::array<std::byte, kMaxPatternBytes> pattern{};
};

/// Runs the application's code (a native kernel, say) on a thread of the device.
struct Call {
  void (*function)(void*) = nullptr;
  void* argument = nullptr;
};

/// The memory behind a buffer, image or pipe argument, or behind a pointer that the kernel is said to reach.
struct MemoryUse {
  static constexpr std::uint32_t kIndirect = ~0U;

  /// The whole buffer, sub-buffer or SVM allocation, wherever in it the argument points. Empty for a null argument.
  std::byte* begin = nullptr;
  std::size_t size = 0;
  std::uint32_t argument = kIndirect;  ///< Its index among the kernel's arguments.
  bool readable = true;
  bool writable = true;
  bool bounded = true;   ///< False for memory that the runtime did not allocate: `size` then means nothing.
  bool exposed = false;  ///< The application knows the address, so the kernel may also find it stored in memory.
};

/// One launch of a kernel. The core keeps all that it refers to alive, `Program::prepare` completes it, and it may
/// then be submitted any number of times, also at once.
struct Launch {
  Program* program = nullptr;
  std::uint32_t kernel = 0;  ///< An index into the program's kernels.

  /// Checked by the core; no size is zero. `prepare` sets `local_bytes`, and `host` is the driver's.
  WeftLaunch range{};
  bool groups_are_free = false;  ///< The application named no group size: `range` has the one that `plan` chose.

  /// Packed as `KernelInfo` says and aligned to `kScratchAlignment`. The slot of a local argument holds its size in
  /// bytes, until `prepare` replaces that with its offset.
  std::byte* arguments = nullptr;
  std::span<const MemoryUse> memory;   ///< One for each buffer, image and pipe argument in order, then the indirect.
  std::byte* default_queue = nullptr;  ///< The storage of the default device queue, if there is one.

  void* code = nullptr;  ///< What `prepare` chose to run. It lives as long as the program.
};

using Command = std::variant<Copy, Fill, Call, Launch>;

/// A command whose dependencies are met. The core owns the job, and keeps it alive until `finished` is called.
class Job {
 public:
  const Command* command = nullptr;

  /// The driver's, from `submit` to `finished`, so that submitting need not allocate.
  alignas(16) std::byte driver_state[256];

  /// Call once, as the work begins.
  virtual void started() noexcept = 0;

  /// Call once, under no lock and in the host's floating-point modes, when all the work is done (child kernels and
  /// printf included), with 0 or an OpenCL error code and its cause. It runs the application's callbacks, may submit
  /// jobs, and may destroy this job and its program, though never the device.
  virtual void finished(std::int32_t status, std::string_view message = {}) noexcept = 0;

 protected:
  ~Job() = default;
};

}  // namespace weft::driver
