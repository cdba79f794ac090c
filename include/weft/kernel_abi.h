// What compiled kernels and drivers agree on. Read by C++ and by the OpenCL C of kernel-lib/.
#pragma once

#ifdef __OPENCL_C_VERSION__
typedef uint WeftU32;
typedef ulong WeftU64;
#else
#include <cstdint>
using WeftU32 = std::uint32_t;
using WeftU64 = std::uint64_t;
#endif

/// The constants of one launch. Unused dimensions have size 1 and offset 0.
struct WeftLaunch {
  WeftU64 global_size[3];
  WeftU64 global_offset[3];
  WeftU64 group_count[3];
  WeftU64 group_size[3];  ///< As enqueued: the last group of a dimension may be smaller.
  WeftU64 local_bytes;    ///< The kernel's own local memory and its local arguments together.
  WeftU64 host;           ///< The driver's state for this launch, handed back to its `weft_rt_*` functions.
  WeftU32 dimensions;
};

#ifndef __OPENCL_C_VERSION__
namespace weft {

inline constexpr std::uint32_t kMaxGroupSize = 4096;

/// The alignment of packed arguments, of scratch memory and of each part of it.
inline constexpr std::uint64_t kScratchAlignment = 128;

/// Scratch memory has this many accessible bytes before and after it, so that vector code may read and write back
/// the neighbours of the elements it owns.
inline constexpr std::uint64_t kScratchMargin = 4096;

/// Runs the groups [first, end), numbered with dimension 0 fastest.
///
/// `arguments` holds each argument at its `ArgumentInfo::offset`. `scratch` belongs to the calling thread and is laid
/// out as the kernel's local variables, then its local arguments up to `local_bytes`, then its private data.
using KernelEntry = void (*)(const void* arguments, const WeftLaunch* launch, std::uint64_t first, std::uint64_t end,
                             void* scratch);

inline constexpr const char* kKernelEntrySymbol = "weft.entry";

/// A `void()` in a program's variables object. It runs their constructors, once, before any kernel.
inline constexpr const char* kInitializerSymbol = "weft.initialize";

/// The scratch memory that one compiled kernel needs besides its local arguments. All are multiples of
/// `kScratchAlignment`, but for `bytes_per_item`.
struct ScratchNeeds {
  std::uint64_t local_bytes = 0;
  std::uint64_t private_bytes = 0;
  std::uint64_t bytes_per_item = 0;  ///< Private data that is kept across barriers.

  /// The work-items of a group of `items` that `bytes_per_item` is counted for: whole vectors and aligned arrays.
  static constexpr std::uint64_t padded(std::uint64_t items) {
    return (items + kScratchAlignment - 1) / kScratchAlignment * kScratchAlignment;
  }

  std::uint64_t total(const WeftLaunch& launch) const {
    const std::uint64_t items = launch.group_size[0] * launch.group_size[1] * launch.group_size[2];
    return launch.local_bytes + private_bytes + bytes_per_item * padded(items);
  }
};

}  // namespace weft
#endif
