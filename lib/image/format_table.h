// The pixel formats, stated once. Read by C++ and by the OpenCL C of kernel-lib/.
#pragma once

/// How the bits of a channel stand for a number.
enum WeftEncoding { WEFT_UNORM, WEFT_SNORM, WEFT_UNSIGNED, WEFT_SIGNED, WEFT_FLOAT };

/// Sets of channel types. An order goes with each type that is in one of the order's sets.
enum WeftTypeSet {
  WEFT_PLAIN = 1 << 0,       ///< Each channel has bytes of its own.
  WEFT_BYTES = 1 << 1,       ///< 8 bits for each channel.
  WEFT_FILTERABLE = 1 << 2,  ///< Plain, and read as floating-point.
  WEFT_DEPTH = 1 << 3,
  WEFT_GAMMA = 1 << 4,    ///< Can hold sRGB.
  WEFT_PACKED3 = 1 << 5,  ///< Three channels in one word, the first in the highest bits.
  WEFT_PACKED4 = 1 << 6,  ///< The same with four.
};

struct WeftChannelType {
  unsigned char encoding;  ///< A `WeftEncoding`.
  unsigned char bytes;     ///< Of a channel or, if the type is packed, of a pixel.
  unsigned char bits[4];   ///< Of each channel.
  unsigned char sets;      ///< The `WeftTypeSet`s that it is in.
};

/// Where a component of a colour comes from, if not from one of the channels 0 to 3.
enum WeftComponentSource { WEFT_ZERO = 4, WEFT_ONE };

struct WeftChannelOrder {
  unsigned char channels;
  unsigned char source[4];  ///< For red, green, blue and alpha.
  unsigned char sets;       ///< The `WeftTypeSet`s that it goes with. The sRGB orders have `WEFT_GAMMA`.
};

// Each row is the name that follows CL_ on the host and CLK_ in a kernel, and the fields of its struct.
// clang-format off
#define WEFT_CHANNEL_TYPES(ROW)                                                                                    \
  ROW(UNORM_INT8,         WEFT_UNORM,    1, { 8,  8,  8,  8}, WEFT_PLAIN | WEFT_FILTERABLE | WEFT_BYTES | WEFT_GAMMA) \
  ROW(UNORM_INT16,        WEFT_UNORM,    2, {16, 16, 16, 16}, WEFT_PLAIN | WEFT_FILTERABLE | WEFT_DEPTH)           \
  ROW(SNORM_INT8,         WEFT_SNORM,    1, { 8,  8,  8,  8}, WEFT_PLAIN | WEFT_FILTERABLE | WEFT_BYTES)           \
  ROW(SNORM_INT16,        WEFT_SNORM,    2, {16, 16, 16, 16}, WEFT_PLAIN | WEFT_FILTERABLE)                        \
  ROW(UNSIGNED_INT8,      WEFT_UNSIGNED, 1, { 8,  8,  8,  8}, WEFT_PLAIN | WEFT_BYTES)                             \
  ROW(UNSIGNED_INT16,     WEFT_UNSIGNED, 2, {16, 16, 16, 16}, WEFT_PLAIN)                                          \
  ROW(UNSIGNED_INT32,     WEFT_UNSIGNED, 4, {32, 32, 32, 32}, WEFT_PLAIN)                                          \
  ROW(SIGNED_INT8,        WEFT_SIGNED,   1, { 8,  8,  8,  8}, WEFT_PLAIN | WEFT_BYTES)                             \
  ROW(SIGNED_INT16,       WEFT_SIGNED,   2, {16, 16, 16, 16}, WEFT_PLAIN)                                          \
  ROW(SIGNED_INT32,       WEFT_SIGNED,   4, {32, 32, 32, 32}, WEFT_PLAIN)                                          \
  ROW(HALF_FLOAT,         WEFT_FLOAT,    2, {16, 16, 16, 16}, WEFT_PLAIN | WEFT_FILTERABLE)                        \
  ROW(FLOAT,              WEFT_FLOAT,    4, {32, 32, 32, 32}, WEFT_PLAIN | WEFT_FILTERABLE | WEFT_DEPTH)           \
  ROW(UNORM_SHORT_565,    WEFT_UNORM,    2, { 5,  6,  5,  0}, WEFT_PACKED3)                                        \
  ROW(UNORM_SHORT_555,    WEFT_UNORM,    2, { 5,  5,  5,  0}, WEFT_PACKED3)                                        \
  ROW(UNORM_INT_101010,   WEFT_UNORM,    4, {10, 10, 10,  0}, WEFT_PACKED3)                                        \
  ROW(UNORM_INT_101010_2, WEFT_UNORM,    4, {10, 10, 10,  2}, WEFT_PACKED4)

#define WEFT_CHANNEL_ORDERS(ROW)                                                            \
  ROW(R,         1, {0,         WEFT_ZERO, WEFT_ZERO, WEFT_ONE}, WEFT_PLAIN)                \
  ROW(A,         1, {WEFT_ZERO, WEFT_ZERO, WEFT_ZERO, 0},        WEFT_PLAIN)                \
  ROW(RG,        2, {0,         1,         WEFT_ZERO, WEFT_ONE}, WEFT_PLAIN)                \
  ROW(RA,        2, {0,         WEFT_ZERO, WEFT_ZERO, 1},        WEFT_PLAIN)                \
  ROW(RGB,       3, {0,         1,         2,         WEFT_ONE}, WEFT_PACKED3)              \
  ROW(RGBA,      4, {0,         1,         2,         3},        WEFT_PLAIN | WEFT_PACKED4) \
  ROW(BGRA,      4, {2,         1,         0,         3},        WEFT_BYTES)                \
  ROW(ARGB,      4, {1,         2,         3,         0},        WEFT_BYTES)                \
  ROW(ABGR,      4, {3,         2,         1,         0},        WEFT_BYTES)                \
  ROW(INTENSITY, 1, {0,         0,         0,         0},        WEFT_FILTERABLE)           \
  ROW(LUMINANCE, 1, {0,         0,         0,         WEFT_ONE}, WEFT_FILTERABLE)           \
  ROW(DEPTH,     1, {0,         WEFT_ZERO, WEFT_ZERO, WEFT_ONE}, WEFT_DEPTH)                \
  ROW(sRGBA,     4, {0,         1,         2,         3},        WEFT_GAMMA)                \
  ROW(sBGRA,     4, {2,         1,         0,         3},        WEFT_GAMMA)
// clang-format on
