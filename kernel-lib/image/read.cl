// The read_image* functions: addressing, decoding and filtering. Every address is clamped into the image, whatever
// the coordinate and the sampler, and the border is chosen afterwards.
#include "kernel-lib/image/image.h"
#include "kernel-lib/image/srgb_table.h"

#define NO_SAMPLER 0

STEP int clamp_index(int index, uint size) {
  return __builtin_elementwise_max(__builtin_elementwise_min(index, (int)size - 1), 0);
}

/// The bits of each channel, in the order of memory. Channels that the format lacks are arbitrary.
STEP uint4 load_channels(const global uchar* row, int x, uint format) {
  uint word;
  switch (pixel_bytes(format)) {
    case 1: word = PIXEL(uchar, row, x); break;
    case 2: word = PIXEL(ushort, row, x); break;
    case 4: word = PIXEL(uint, row, x); break;
    case 8: return type_of(format)->bytes == 2 ? CAST(uint, 4, PIXEL(ushort4, row, x)) : PIXEL(uint2, row, x).xyxy;
    default: return PIXEL(uint4, row, x);
  }
  return (uint4)word >> channel_shift(format) & channel_mask(format);
}

/// The channels of one pixel as integers, or the bits of its floating-point channels. Each border colour of the
/// specification is that of a pixel whose channels are zero.
CHECKED int4 __weft_image_fetch(Image image, uint format, int x, int y, int z, uint sampler) {
  const int i = clamp_index(x, image->width);
  const int j = clamp_index(y, image->height);
  const int k = clamp_index(z, image->depth);
  int4 channels = AS(int4, load_channels(row_at(image, j, k), i, format));
  if ((sampler & WEFT_ADDRESS_MASK) == WEFT_ADDRESS_CLAMP) channels = i == x && j == y && k == z ? channels : 0;

  const uint encoding = type_of(format)->encoding;
  const int4 spare = AS(int4, 32 - channel_bits(format));
  return encoding == WEFT_SNORM || encoding == WEFT_SIGNED ? channels << spare >> spare : channels;
}

/// The channels of one pixel as numbers that may be interpolated. `to_colour` normalises them, once for all the
/// pixels of a filter.
SPECIALISED float4 fetch_linear(Image image, uint format, uint sampler, int x, int y, int z) {
  const int4 channels = __weft_image_fetch(image, format, x, y, z, sampler);
  if (is_srgb(format)) {
    return (float4)(kSrgbToLinear[channels.x], kSrgbToLinear[channels.y], kSrgbToLinear[channels.z], channels.w);
  }
  switch (type_of(format)->encoding) {
    case WEFT_UNORM: return CAST(float, 4, channels);
    case WEFT_SNORM: return CAST(float, 4, __builtin_elementwise_max(channels, -AS(int4, channel_max(format))));
    default:
      return type_of(format)->bytes == 2 ? CAST(float, 4, AS(half4, CAST(short, 4, channels))) : AS(float4, channels);
  }
}

// `arranged` puts channels in the order red, green, blue, alpha.
#define ARRANGED(T)                                                                                \
  STEP T##4 arranged(T##4 channels, uint format) {                                                 \
    const T##8 sources = (T##8)(channels, 0, 1, 0, 0);                                             \
    constant uchar* source = order_of(format)->source;                                             \
    return (T##4)(sources[source[0]], sources[source[1]], sources[source[2]], sources[source[3]]); \
  }
ARRANGED(int)
ARRANGED(float)

/// Multiplying by the reciprocal is within the 1.5 ulp allowed, and takes the largest value of every type to 1.
STEP float4 to_colour(float4 channels, uint format) {
  const float4 scale = 1.0f / CAST(float, 4, channel_max(format));
  if (type_of(format)->encoding != WEFT_FLOAT) channels *= is_srgb(format) ? (float4)(1, 1, 1, scale.w) : scale;
  return arranged(channels, format);
}

/// The one or two pixels that a coordinate selects along one axis.
typedef struct {
  int first;
  int second;
  float weight;  ///< Of the second.
} Span;

STEP Span locate(float coordinate, uint size, uint sampler) {
  const uint mode = sampler & WEFT_ADDRESS_MASK;
  float u = coordinate;
  if (mode == WEFT_ADDRESS_REPEAT) u -= __builtin_elementwise_floor(u);
  if (mode == WEFT_ADDRESS_MIRRORED_REPEAT) u = __builtin_fabsf(u - 2.0f * __builtin_elementwise_roundeven(0.5f * u));
  if (sampler & WEFT_NORMALIZED_COORDS) u *= (int)size;
  if (sampler & WEFT_FILTER_LINEAR) u -= 0.5f;
  u = bounded(u, -1.0f, (float)(int)size);

  const float whole = __builtin_elementwise_floor(u);
  Span span = {(int)whole, (int)whole + 1, u - whole};
  if (mode == WEFT_ADDRESS_REPEAT) {
    span.first = span.first < 0 ? size - 1 : span.first == size ? 0 : span.first;
    span.second = span.second == size ? 0 : span.second;
  }
  return span;
}

/// Where a sample falls: filtered in the first `dimensions` axes. Otherwise y is 0, and z is a layer.
typedef struct {
  Span x, y, z;
} Place;

STEP Place place(Image image, uint sampler, uint dimensions, float x, float y, float z) {
  Place at = {.x = locate(x, image->width, sampler)};
  if (dimensions >= 2) at.y = locate(y, image->height, sampler);
  if (dimensions == 3) {
    at.z = locate(z, image->depth, sampler);
  } else {
    at.z.first = clamp_index((int)__builtin_elementwise_roundeven(bounded(z, 0.0f, 0x1p30f)), image->depth);
  }
  return at;
}

/// Cannot overflow, and gives `a` where the weight is 0.
STEP float4 blend(float4 a, float4 b, float weight) {
#pragma OPENCL FP_CONTRACT ON
  return weight * b + (a - weight * a);
}

STEP float4 filter_row(Image image, uint format, uint sampler, Span x, int y, int z) {
  return blend(fetch_linear(image, format, sampler, x.first, y, z),
               fetch_linear(image, format, sampler, x.second, y, z), x.weight);
}

STEP float4 filter_slice(Image image, uint format, uint sampler, uint dimensions, Place at, int z) {
  const float4 top = filter_row(image, format, sampler, at.x, at.y.first, z);
  if (dimensions == 1) return top;
  return blend(top, filter_row(image, format, sampler, at.x, at.y.second, z), at.y.weight);
}

SPECIALISED float4 sample_float(Image image, uint format, uint sampler, uint dimensions, float x, float y, float z) {
  const Place at = place(image, sampler, dimensions, x, y, z);
  if (!(sampler & WEFT_FILTER_LINEAR)) {
    return to_colour(fetch_linear(image, format, sampler, at.x.first, at.y.first, at.z.first), format);
  }
  float4 channels = filter_slice(image, format, sampler, dimensions, at, at.z.first);
  if (dimensions == 3) {
    channels = blend(channels, filter_slice(image, format, sampler, dimensions, at, at.z.second), at.z.weight);
  }
  return to_colour(channels, format);
}

SPECIALISED int4 sample_int(Image image, uint format, uint sampler, uint dimensions, float x, float y, float z) {
  const Place at = place(image, sampler & ~WEFT_FILTER_LINEAR, dimensions, x, y, z);
  return arranged(__weft_image_fetch(image, format, at.x.first, at.y.first, at.z.first, sampler), format);
}

/// With a sampler, a layer out of range is the nearest layer, never the border.
STEP int slice_or_layer(Image image, uint sampler, uint dimensions, int z) {
  return dimensions == 3 || sampler == NO_SAMPLER ? z : clamp_index(z, image->depth);
}

SPECIALISED float4 index_float(Image image, uint format, uint sampler, uint dimensions, int x, int y, int z) {
  return to_colour(fetch_linear(image, format, sampler, x, y, slice_or_layer(image, sampler, dimensions, z)), format);
}

SPECIALISED int4 index_int(Image image, uint format, uint sampler, uint dimensions, int x, int y, int z) {
  return arranged(__weft_image_fetch(image, format, x, y, slice_or_layer(image, sampler, dimensions, z), sampler),
                  format);
}

// Each accessor: its name, its result, the colour type that it is made from, and the conversion.
#define TO_HALF(colour) CAST(half, 4, colour)
#define TO_UINT(colour) AS(uint4, colour)
#define TO_DEPTH(colour) (colour).x
#define EACH_ACCESSOR(M, ...)                        \
  M(read_imagef, float4, float, , __VA_ARGS__)       \
  M(read_imageh, half4, float, TO_HALF, __VA_ARGS__) \
  M(read_imagei, int4, int, , __VA_ARGS__)           \
  M(read_imageui, uint4, int, TO_UINT, __VA_ARGS__)
#define DEPTH_ACCESSOR(M, ...) M(read_imagef, float, float, TO_DEPTH, __VA_ARGS__)

#define READ(function, sampler, ...) \
  function(__weft_cast_image(image), __weft_cast_image(image)->format, sampler, __VA_ARGS__)

#define WITH_SAMPLER(name, Result, Colour, convert, Type, N, ...)                     \
  BUILTIN Result name(read_only Type image, sampler_t sampler, int##N at) {           \
    return convert(READ(index_##Colour, __weft_cast_sampler(sampler), __VA_ARGS__));  \
  }                                                                                   \
  BUILTIN Result name(read_only Type image, sampler_t sampler, float##N at) {         \
    return convert(READ(sample_##Colour, __weft_cast_sampler(sampler), __VA_ARGS__)); \
  }

#define WITH_ACCESS(access, name, Result, Colour, convert, Type, N, ...) \
  BUILTIN Result name(access Type image, int##N at) { return convert(READ(index_##Colour, NO_SAMPLER, __VA_ARGS__)); }
#define WITHOUT_SAMPLER(...) EACH_READABLE(WITH_ACCESS, __VA_ARGS__)

#define SAMPLED_READS(...) EACH_ACCESSOR(WITH_SAMPLER, __VA_ARGS__)
#define SAMPLERLESS_READS(...) EACH_ACCESSOR(WITHOUT_SAMPLER, __VA_ARGS__)
#define DEPTH_READS(...) DEPTH_ACCESSOR(WITH_SAMPLER, __VA_ARGS__) DEPTH_ACCESSOR(WITHOUT_SAMPLER, __VA_ARGS__)
EACH_SAMPLED_IMAGE(SAMPLED_READS)
EACH_COLOUR_IMAGE(SAMPLERLESS_READS)
EACH_DEPTH_IMAGE(DEPTH_READS)
