// What the image built-ins share: the view of an image's descriptor, and of its format.
#pragma once

#include "kernel-lib/builtin.h"
#include "lib/image/format_table.h"
#include "weft/image_abi.h"

typedef const global struct WeftImage* Image;

/// Defines a function that takes an image's format and a sampler as parameters. It stays a call until a kernel is
/// compiled. By then both are constants as a rule, and inlining it copies only the code that they select.
#define SPECIALISED static __attribute__((noinline))

/// Defines such a function whose calls lib/compiler/check finds by name, to check their coordinates.
#define CHECKED __attribute__((noinline))

/// Defines a part of such a function.
#define STEP static inline __attribute__((always_inline, overloadable))

// Calls `M(access, type, ...)` for an image type with each access qualifier that can read, or write.
#define EACH_READABLE(M, ...) M(read_only, __VA_ARGS__) M(read_write, __VA_ARGS__)
#define EACH_WRITABLE(M, ...) M(write_only, __VA_ARGS__) M(read_write, __VA_ARGS__)
#define EACH_ACCESS(M, ...) M(read_only, __VA_ARGS__) EACH_WRITABLE(M, __VA_ARGS__)

// The image types: name, components of a coordinate, filtered dimensions, and the x, y and z of a coordinate `at`.
#define IMAGE_1D image1d_t, , 1, at, 0, 0
#define IMAGE_1D_BUFFER image1d_buffer_t, , 1, at, 0, 0
#define IMAGE_1D_ARRAY image1d_array_t, 2, 1, at.x, 0, at.y
#define IMAGE_2D image2d_t, 2, 2, at.x, at.y, 0
#define IMAGE_2D_ARRAY image2d_array_t, 4, 2, at.x, at.y, at.z
#define IMAGE_3D image3d_t, 4, 3, at.x, at.y, at.z
#define IMAGE_2D_DEPTH image2d_depth_t, 2, 2, at.x, at.y, 0
#define IMAGE_2D_ARRAY_DEPTH image2d_array_depth_t, 4, 2, at.x, at.y, at.z

#define APPLY(M, ...) M(__VA_ARGS__)
#define EACH_SAMPLED_IMAGE(M) \
  APPLY(M, IMAGE_1D) APPLY(M, IMAGE_1D_ARRAY) APPLY(M, IMAGE_2D) APPLY(M, IMAGE_2D_ARRAY) APPLY(M, IMAGE_3D)
#define EACH_COLOUR_IMAGE(M) EACH_SAMPLED_IMAGE(M) APPLY(M, IMAGE_1D_BUFFER)
#define EACH_DEPTH_IMAGE(M) APPLY(M, IMAGE_2D_DEPTH) APPLY(M, IMAGE_2D_ARRAY_DEPTH)

#define DECLARE_CAST(access, Type) BUILTIN WEFT_PURE Image __weft_cast_image(access Type image);
#define DECLARE_CASTS(Type, ...) EACH_ACCESS(DECLARE_CAST, Type)
EACH_COLOUR_IMAGE(DECLARE_CASTS)
EACH_DEPTH_IMAGE(DECLARE_CASTS)
BUILTIN WEFT_PURE ulong __weft_cast_sampler(sampler_t sampler);

#define TYPE_ROW(name, ...) [CLK_##name - CLK_SNORM_INT8] = {__VA_ARGS__},
#define ORDER_ROW(name, ...) [CLK_##name - CLK_R] = {__VA_ARGS__},
static constant struct WeftChannelType kChannelTypes[] = {WEFT_CHANNEL_TYPES(TYPE_ROW)};
static constant struct WeftChannelOrder kChannelOrders[] = {WEFT_CHANNEL_ORDERS(ORDER_ROW)};

STEP constant struct WeftChannelType* type_of(uint format) {
  return &kChannelTypes[WEFT_CHANNEL_TYPE(format) - CLK_SNORM_INT8];
}

STEP constant struct WeftChannelOrder* order_of(uint format) {
  return &kChannelOrders[WEFT_CHANNEL_ORDER(format) - CLK_R];
}

STEP bool is_packed(uint format) { return !(type_of(format)->sets & WEFT_PLAIN); }

STEP bool is_srgb(uint format) { return order_of(format)->sets & WEFT_GAMMA; }

STEP uint pixel_bytes(uint format) {
  return type_of(format)->bytes * (is_packed(format) ? 1 : order_of(format)->channels);
}

STEP uint4 channel_bits(uint format) {
  constant uchar* bits = type_of(format)->bits;
  return (uint4)(bits[0], bits[1], bits[2], bits[3]);
}

STEP uint4 channel_mask(uint format) { return (uint4)UINT_MAX >> (32 - channel_bits(format)); }

/// The largest number that each channel holds.
STEP uint4 channel_max(uint format) {
  const uint encoding = type_of(format)->encoding;
  return channel_mask(format) >> (uint)(encoding == WEFT_SNORM || encoding == WEFT_SIGNED);
}

/// Where each channel lies in a pixel of up to four bytes.
STEP uint4 channel_shift(uint format) {
  const uint4 bits = channel_bits(format);
  return is_packed(format) ? (uint4)(bits.y + bits.z + bits.w, bits.z + bits.w, bits.w, 0) : bits * (uint4)(0, 1, 2, 3);
}

STEP global uchar* row_at(Image image, int y, int z) {
  return image->data + (z * image->slice_pitch + y * image->row_pitch);
}

/// The pixel at `x` in a row, as a `T`. A host pointer need not be aligned.
#define PIXEL(T, row, x) (((global Unaligned_##T*)(row))[x])
#define UNALIGNED(T) typedef T __attribute__((aligned(1))) Unaligned_##T;
UNALIGNED(uchar)
UNALIGNED(ushort)
UNALIGNED(uint)
UNALIGNED(ushort4)
UNALIGNED(uint2)
UNALIGNED(uint4)

// A NaN becomes `low`. These are the CPU's own minimum and maximum, which `fmin` and `fmax` are not.
#define BOUNDED(T)                      \
  STEP T bounded(T x, T low, T high) {  \
    const T above = x > low ? x : low;  \
    return above < high ? above : high; \
  }
BOUNDED(float)
BOUNDED(float4)
