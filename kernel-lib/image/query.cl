// The get_image_* functions, which read an image's descriptor.
#include "kernel-lib/image/image.h"

#define QUERY(access, Type, Result, name, value)   \
  BUILTIN Result name(access Type handle) {        \
    const Image image = __weft_cast_image(handle); \
    return value;                                  \
  }

#define FOR_ANY(Type, ...)                                                                  \
  EACH_ACCESS(QUERY, Type, int, get_image_width, image->width)                              \
  EACH_ACCESS(QUERY, Type, int, get_image_channel_order, WEFT_CHANNEL_ORDER(image->format)) \
  EACH_ACCESS(QUERY, Type, int, get_image_channel_data_type, WEFT_CHANNEL_TYPE(image->format))

#define FOR_2D(Type, ...)                                        \
  EACH_ACCESS(QUERY, Type, int, get_image_height, image->height) \
  EACH_ACCESS(QUERY, Type, int2, get_image_dim, (int2)(image->width, image->height))

#define FOR_ARRAY(Type) EACH_ACCESS(QUERY, Type, size_t, get_image_array_size, image->depth)

EACH_COLOUR_IMAGE(FOR_ANY)
EACH_DEPTH_IMAGE(FOR_ANY)
EACH_DEPTH_IMAGE(FOR_2D)
FOR_2D(image2d_t)
FOR_2D(image2d_array_t)
FOR_ARRAY(image1d_array_t)
FOR_ARRAY(image2d_array_t)
FOR_ARRAY(image2d_array_depth_t)
EACH_ACCESS(QUERY, image3d_t, int, get_image_height, image->height)
EACH_ACCESS(QUERY, image3d_t, int, get_image_depth, image->depth)
EACH_ACCESS(QUERY, image3d_t, int4, get_image_dim, (int4)(image->width, image->height, image->depth, 0))
