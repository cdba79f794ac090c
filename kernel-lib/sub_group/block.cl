// The block reads and writes of cl_intel_subgroups. The lanes take consecutive elements. A vector's components lie a
// sub-group apart in a buffer, and a row apart in an image.
#include "kernel-lib/image/image.h"
#include "kernel-lib/sub_group/lanes.h"

HELPER long row_bytes(Image image) { return (long)image->width * pixel_bytes(image->format); }

/// A word outside the image is that of the nearest edge.
HELPER uchar byte_at(Image image, long x, long y) {
  const long words = (row_bytes(image) + 3) / 4;
  const long inside = min(clamp(x >> 2, 0l, words - 1) * 4 + (x & 3), row_bytes(image) - 1);
  return image->data[clamp(y, 0l, (long)image->height - 1) * image->row_pitch + inside];
}

HELPER bool holds(Image image, long x, long y, long bytes) {
  return x >= 0 && x + bytes <= row_bytes(image) && y >= 0 && y < image->height;
}

#define IMAGE_ACCESS(T)                                                                                             \
  HELPER T read_##T(Image image, int2 origin, int row) {                                                            \
    const long x = origin.x + (long)(lane_id() * sizeof(T)), y = (long)origin.y + row;                              \
    T value = 0;                                                                                                    \
    if (holds(image, x, y, sizeof(T))) {                                                                            \
      __builtin_memcpy(&value, image->data + y * image->row_pitch + x, sizeof(T));                                  \
    } else {                                                                                                        \
      for (int i = 0; i < (int)sizeof(T); ++i) value |= (T)byte_at(image, x + i, y) << 8 * i;                       \
    }                                                                                                               \
    return value;                                                                                                   \
  }                                                                                                                 \
  HELPER void write_##T(Image image, int2 origin, int row, T value) {                                               \
    const long x = origin.x + (long)(lane_id() * sizeof(T)), y = (long)origin.y + row;                              \
    if (holds(image, x, y, sizeof(T))) __builtin_memcpy(image->data + y * image->row_pitch + x, &value, sizeof(T)); \
  }
EACH_UNSIGNED(IMAGE_ACCESS)

#define INDEX(component) ((int16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)).component
#define EACH_PART(N, F, T) BY_WIDTH(N, ONLY_PART, COMPONENTS)(N, F, T, N)
#define ONLY_PART(N, F, ...) F(s0, __VA_ARGS__)
#define PART(component, N) BY_WIDTH(N, data, data.component)

#define IN_BUFFER(component, T, N) p[lane_id() + INDEX(component) * __weft_sub_group_size()]
#define TO_BUFFER(component, T, N) IN_BUFFER(component, T, N) = PART(component, N)
#define IN_IMAGE(component, T, N) read_##T(__weft_cast_image(image), origin, INDEX(component))
#define TO_IMAGE(component, T, N) write_##T(__weft_cast_image(image), origin, INDEX(component), PART(component, N))

#define READ_IMAGE(access, suffix, T, N)                                                    \
  BUILTIN T##N intel_sub_group_block_read##suffix##N(access image2d_t image, int2 origin) { \
    return (T##N)(EACH_PART(N, IN_IMAGE, T));                                               \
  }
#define WRITE_IMAGE(access, suffix, T, N)                                                               \
  BUILTIN void intel_sub_group_block_write##suffix##N(access image2d_t image, int2 origin, T##N data) { \
    EACH_PART(N, TO_IMAGE, T);                                                                          \
  }

#define BLOCK(suffix, T, N)                                                                                            \
  BUILTIN T##N intel_sub_group_block_read##suffix##N(const global T* p) { return (T##N)(EACH_PART(N, IN_BUFFER, T)); } \
  BUILTIN void intel_sub_group_block_write##suffix##N(global T* p, T##N data) { EACH_PART(N, TO_BUFFER, T); }          \
  EACH_READABLE(READ_IMAGE, suffix, T, N)                                                                              \
  EACH_WRITABLE(WRITE_IMAGE, suffix, T, N)
#define BLOCKS(suffix, T) BLOCK(suffix, T, ) EACH_POWER_WIDTH(BLOCK, suffix, T)
BLOCKS(, uint)
BLOCKS(_uc, uchar)
BLOCKS(_us, ushort)
BLOCKS(_ui, uint)
BLOCKS(_ul, ulong)
