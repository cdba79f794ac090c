// The write_image* functions: encoding a colour and storing it. A write outside the image is dropped.
#include "kernel-lib/image/image.h"

// `stored` puts a colour's components in the order of memory, with zero for channels that the format lacks.
#define STORED(T)                                                                                     \
  STEP T channel(T##4 colour, uint index, uint format) {                                              \
    constant uchar* source = order_of(format)->source;                                                \
    const T blue_or_alpha = source[2] == index ? colour.z : source[3] == index ? colour.w : 0;        \
    return source[0] == index ? colour.x : source[1] == index ? colour.y : blue_or_alpha;             \
  }                                                                                                   \
  STEP T##4 stored(T##4 colour, uint format) {                                                        \
    return (T##4)(channel(colour, 0, format), channel(colour, 1, format), channel(colour, 2, format), \
                  channel(colour, 3, format));                                                        \
  }
STORED(int)
STORED(float)

CHECKED void __weft_image_store(Image image, uint format, int x, int y, int z, int4 encoded) {
  if (((uint)x >= image->width) | ((uint)y >= image->height) | ((uint)z >= image->depth)) return;
  global uchar* row = row_at(image, y, z);
  const uint4 channels = AS(uint4, encoded);
  const uint4 parts = channels << channel_shift(format);
  const uint word = parts.x | parts.y | parts.z | parts.w;
  switch (pixel_bytes(format)) {
    case 1: PIXEL(uchar, row, x) = word; break;
    case 2: PIXEL(ushort, row, x) = word; break;
    case 4: PIXEL(uint, row, x) = word; break;
    case 8:
      if (type_of(format)->bytes == 2) {
        PIXEL(ushort4, row, x) = CAST(ushort, 4, channels);
      } else {
        PIXEL(uint2, row, x) = channels.xy;
      }
      break;
    default: PIXEL(uint4, row, x) = channels;
  }
}

STEP int4 saturate_signed(int4 value, uint format) {
  const int4 high = AS(int4, channel_max(format));
  return __builtin_elementwise_max(__builtin_elementwise_min(value, high), ~high) & AS(int4, channel_mask(format));
}

STEP int4 nearest_integer(float4 x) { return CAST(int, 4, __builtin_elementwise_roundeven(x)); }

STEP float4 to_srgb(float4 colour) {
  const float3 linear = bounded(colour, (float4)0, (float4)1).xyz;
  return (float4)(linear < 0.0031308f ? 12.92f * linear : 1.055f * powr(linear, 1 / 2.4f) - 0.055f, colour.w);
}

STEP int4 encode(float4 channels, uint format) {
  const float4 high = CAST(float, 4, channel_max(format));
  switch (type_of(format)->encoding) {
    case WEFT_UNORM: return nearest_integer(bounded(channels * high, (float4)0, high));
    case WEFT_SNORM: {
      const float4 number = channels == channels ? channels : 0;
      return nearest_integer(bounded(number * high, -high - 1, high)) & AS(int4, channel_mask(format));
    }
    default:
      return type_of(format)->bytes == 2 ? CAST(int, 4, AS(ushort4, CAST(half, 4, channels))) : AS(int4, channels);
  }
}

SPECIALISED void write_float(Image image, uint format, int x, int y, int z, float4 colour) {
  if (is_srgb(format)) colour = to_srgb(colour);
  __weft_image_store(image, format, x, y, z, encode(stored(colour, format), format));
}

SPECIALISED void write_int(Image image, uint format, int x, int y, int z, int4 colour) {
  __weft_image_store(image, format, x, y, z, saturate_signed(stored(colour, format), format));
}

SPECIALISED void write_uint(Image image, uint format, int x, int y, int z, uint4 colour) {
  const uint4 channels = AS(uint4, stored(AS(int4, colour), format));
  __weft_image_store(image, format, x, y, z, AS(int4, __builtin_elementwise_min(channels, channel_mask(format))));
}

#define WRITE(access, name, Colour, function, value, Type, N, dimensions, ...)                \
  BUILTIN void name(access Type image, int##N at, Colour colour) {                            \
    function(__weft_cast_image(image), __weft_cast_image(image)->format, __VA_ARGS__, value); \
  }

#define COLOUR_WRITES(...)                                                                    \
  EACH_WRITABLE(WRITE, write_imagef, float4, write_float, colour, __VA_ARGS__)                \
  EACH_WRITABLE(WRITE, write_imageh, half4, write_float, convert_float4(colour), __VA_ARGS__) \
  EACH_WRITABLE(WRITE, write_imagei, int4, write_int, colour, __VA_ARGS__)                    \
  EACH_WRITABLE(WRITE, write_imageui, uint4, write_uint, colour, __VA_ARGS__)
#define DEPTH_WRITES(...) EACH_WRITABLE(WRITE, write_imagef, float, write_float, (float4)colour, __VA_ARGS__)
EACH_COLOUR_IMAGE(COLOUR_WRITES)
EACH_DEPTH_IMAGE(DEPTH_WRITES)
