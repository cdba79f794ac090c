// The operations that built-ins cannot write in OpenCL C. The work-group compiler gives them their meaning.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "weft/kernel_abi.h"
#include "weft/lane_operation.h"

#define WEFT_PURE __attribute__((const))
#define WEFT_CONVERGENT __attribute__((convergent))

/// The launch's constants. Those that the variant fixes are folded.
WEFT_PURE constant struct WeftLaunch* __weft_launch(void);

/// The same, for reading `group_count` and `group_size`. Packing the library notes that the caller observes groups,
/// and turns this into `__weft_launch`.
WEFT_PURE constant struct WeftLaunch* __weft_grouped_launch(void);

// `dimension` is a constant from 0 to 2 once built-ins are inlined.
WEFT_PURE ulong __weft_global_id(uint dimension);
WEFT_PURE ulong __weft_local_id(uint dimension);
WEFT_PURE ulong __weft_group_id(uint dimension);
WEFT_PURE ulong __weft_local_size(uint dimension);
WEFT_PURE ulong __weft_local_linear_id(void);

/// Whether the target fuses multiply and add in hardware. Folded.
WEFT_PURE bool __weft_has_fma(void);

/// The address space that a generic pointer points into, as `weft::AddressSpace` numbers it: 0, 1 or 3.
WEFT_PURE uint __weft_address_space(const generic void* pointer);

WEFT_CONVERGENT void __weft_barrier(void);

/// Local memory for the library's own use: 128 bytes, then 8 for each work-item of the group.
WEFT_PURE local void* __weft_group_buffer(void);

// A sub-group is `__weft_sub_group_size()` work-items with consecutive local linear ids, which run in lock-step. The
// last of a group may be partial. The operations below involve the active lanes: those that reach the call together.

/// Folded.
WEFT_PURE uint __weft_sub_group_size(void);

/// Bit i is set if lane i is active and its `vote` is true.
WEFT_CONVERGENT ulong __weft_ballot(bool vote);

#define WEFT_LANE_PRIMITIVES(T)                                                                             \
  /* The `value` of lane `lane` modulo the sub-group size; unspecified if that lane is inactive. */         \
  WEFT_CONVERGENT T __weft_shuffle_##T(T value, uint lane);                                                 \
  /* Combines the active lanes of each aligned run of `cluster` lanes, a power of two that is capped at the \
     sub-group size. `operation` is a constant WeftLaneOperation, and `span` a constant WeftLaneSpan. */    \
  WEFT_CONVERGENT T __weft_combine_##T(T value, uint operation, uint span, uint cluster);

WEFT_LANE_PRIMITIVES(uchar)
WEFT_LANE_PRIMITIVES(ushort)
WEFT_LANE_PRIMITIVES(uint)
WEFT_LANE_PRIMITIVES(ulong)
WEFT_LANE_PRIMITIVES(half)
WEFT_LANE_PRIMITIVES(float)
WEFT_LANE_PRIMITIVES(double)
