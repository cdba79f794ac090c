// How images and samplers reach a kernel. Read by C++ and by the OpenCL C of kernel-lib/.
#pragma once

#include "weft/kernel_abi.h"

#ifdef __OPENCL_C_VERSION__
typedef global uchar* WeftPixels;
#else
using WeftPixels = void*;
#endif

/// The slot of an image argument: 40 bytes, aligned to 8. Every image is a box of width x height x depth pixels, with
/// 1 in the dimensions that it lacks. The layers of an array, 1D or 2D, count as its depth.
struct WeftImage {
  WeftPixels data;
  WeftU64 row_pitch;    ///< In bytes.
  WeftU64 slice_pitch;  ///< In bytes.
  WeftU32 width;
  WeftU32 height;
  WeftU32 depth;
  WeftU32 format;  ///< A `WEFT_IMAGE_FORMAT`.
};

/// A `cl_channel_order` and a `cl_channel_type` in one word, so that one known value specialises a kernel.
#define WEFT_IMAGE_FORMAT(order, type) ((order) << 16 | (type))
#define WEFT_CHANNEL_ORDER(format) ((format) >> 16)
#define WEFT_CHANNEL_TYPE(format) ((format) & 0xFFFF)

/// A sampler's bits, as Clang's `CLK_*` constants have them.
enum WeftSamplerBits {
  WEFT_NORMALIZED_COORDS = 0x1,
  WEFT_ADDRESS_NONE = 0x0,
  WEFT_ADDRESS_CLAMP_TO_EDGE = 0x2,
  WEFT_ADDRESS_CLAMP = 0x4,
  WEFT_ADDRESS_REPEAT = 0x6,
  WEFT_ADDRESS_MIRRORED_REPEAT = 0x8,
  WEFT_ADDRESS_MASK = 0xE,
  WEFT_FILTER_NEAREST = 0x10,
  WEFT_FILTER_LINEAR = 0x20,
};
