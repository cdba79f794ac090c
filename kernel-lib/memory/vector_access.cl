// vloadn and vstoren, and their forms that convert from and to half.
#include "kernel-lib/scalar_types.h"

// Programs pass negative offsets, and Clang takes an unsigned one never to lead below the pointer.
#define SIGNED_OFFSET (long)offset

// A three-component vector is as large as one of four, so it is accessed by component.
#define LOAD(Space, T, N)                                          \
  BUILTIN T##N vload##N(size_t offset, const Space T* p) {         \
    return *(const Space UNALIGNED(T, N)*)(p + N * SIGNED_OFFSET); \
  }
#define LOADS(Space, T)                                  \
  EACH_POWER_WIDTH(LOAD, Space, T)                       \
  BUILTIN T##3 vload3(size_t offset, const Space T* p) { \
    p += 3 * SIGNED_OFFSET;                              \
    return (T##3)(p[0], p[1], p[2]);                     \
  }
EACH_SPACE(EACH_TYPE, LOADS)

#define STORE(Space, T, N)                                       \
  BUILTIN void vstore##N(T##N data, size_t offset, Space T* p) { \
    *(Space UNALIGNED(T, N)*)(p + N * SIGNED_OFFSET) = data;     \
  }
#define STORES(Space, T)                                       \
  EACH_POWER_WIDTH(STORE, Space, T)                            \
  BUILTIN void vstore3(T##3 data, size_t offset, Space T* p) { \
    p += 3 * SIGNED_OFFSET;                                    \
    p[0] = data.x, p[1] = data.y, p[2] = data.z;               \
  }
EACH_WRITABLE_SPACE(EACH_TYPE, STORES)

// The aligned forms differ only in that three components take the room of four, which is what `vec_step` gives.
#define LOAD_HALVES(Space, N)                                                                                        \
  BUILTIN float##N vload_half##N(size_t offset, const Space half* p) { return CAST(float, N, vload##N(offset, p)); } \
  BUILTIN float##N vloada_half##N(size_t offset, const Space half* p) {                                              \
    return vload_half##N(0, p + (long)vec_step(half##N) * SIGNED_OFFSET);                                            \
  }
#define HALF_LOADS(Space)                                                                   \
  BUILTIN float vload_half(size_t offset, const Space half* p) { return p[SIGNED_OFFSET]; } \
  EACH_VECTOR_WIDTH(LOAD_HALVES, Space)
EACH_SPACE(HALF_LOADS)

#define STORE_HALVES(mode, Space, T, N)                                         \
  BUILTIN void vstore_half##N##mode(T##N data, size_t offset, Space half* p) {  \
    vstore##N(convert_half##N##mode(data), offset, p);                          \
  }                                                                             \
  BUILTIN void vstorea_half##N##mode(T##N data, size_t offset, Space half* p) { \
    vstore_half##N##mode(data, 0, p + (long)vec_step(half##N) * SIGNED_OFFSET); \
  }
#define HALF_STORES_OF(mode, Space, T)                                   \
  BUILTIN void vstore_half##mode(T data, size_t offset, Space half* p) { \
    p[SIGNED_OFFSET] = convert_half##mode(data);                         \
  }                                                                      \
  EACH_VECTOR_WIDTH(STORE_HALVES, mode, Space, T)
#define HALF_STORES(Space, T)    \
  HALF_STORES_OF(, Space, T)     \
  HALF_STORES_OF(_rte, Space, T) \
  HALF_STORES_OF(_rtz, Space, T) \
  HALF_STORES_OF(_rtp, Space, T) \
  HALF_STORES_OF(_rtn, Space, T)
#define ALL_HALF_STORES(Space) HALF_STORES(Space, float) HALF_STORES(Space, double)
EACH_WRITABLE_SPACE(ALL_HALF_STORES)
