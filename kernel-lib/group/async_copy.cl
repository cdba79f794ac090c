// Copies between global and local memory. One work-item makes each copy at once, and waiting for it is a barrier.
#include "kernel-lib/group/group.h"

// The stride applies to the global side.
#define COPY(To, From, to_stride, from_stride, T, N)                                                             \
  BUILTIN event_t async_work_group_copy(To T##N* to, const From T##N* from, size_t count, event_t event) {       \
    if (is_leader()) __builtin_memcpy(to, from, count * sizeof(T##N));                                           \
    return event;                                                                                                \
  }                                                                                                              \
  BUILTIN event_t async_work_group_strided_copy(To T##N* to, const From T##N* from, size_t count, size_t stride, \
                                                event_t event) {                                                 \
    if (is_leader()) {                                                                                           \
      for (size_t i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];                              \
    }                                                                                                            \
    return event;                                                                                                \
  }
EACH_TYPE(EACH_WIDTH, COPY, local, global, 1, stride)
EACH_TYPE(EACH_WIDTH, COPY, global, local, stride, 1)

// Offsets, lines and planes are counted in elements.
#define COPY_BOX(To, From)                                                                                             \
  BUILTIN event_t async_work_group_copy_3D3D(To void* to, size_t to_offset, const From void* from, size_t from_offset, \
                                             size_t element, size_t width, size_t height, size_t depth,                \
                                             size_t from_line, size_t from_plane, size_t to_line, size_t to_plane,     \
                                             event_t event) {                                                          \
    if (!is_leader()) return event;                                                                                    \
    for (size_t z = 0; z < depth; ++z) {                                                                               \
      for (size_t y = 0; y < height; ++y) {                                                                            \
        __builtin_memcpy((To char*)to + (to_offset + z * to_plane + y * to_line) * element,                            \
                         (const From char*)from + (from_offset + z * from_plane + y * from_line) * element,            \
                         width * element);                                                                             \
      }                                                                                                                \
    }                                                                                                                  \
    return event;                                                                                                      \
  }                                                                                                                    \
  BUILTIN event_t async_work_group_copy_2D2D(To void* to, size_t to_offset, const From void* from, size_t from_offset, \
                                             size_t element, size_t width, size_t height, size_t from_line,            \
                                             size_t to_line, event_t event) {                                          \
    return async_work_group_copy_3D3D(to, to_offset, from, from_offset, element, width, height, 1, from_line, 0,       \
                                      to_line, 0, event);                                                              \
  }
COPY_BOX(local, global)
COPY_BOX(global, local)

// The same work-item makes all copies, so they are already in order.
BUILTIN void async_work_group_copy_fence(cl_mem_fence_flags flags) {}

BUILTIN void wait_group_events(int count, private event_t* events) { __weft_barrier(); }
BUILTIN void wait_group_events(int count, generic event_t* events) { __weft_barrier(); }

// An instruction for each work-item would cost more than the CPU's own prefetcher leaves to gain.
#define PREFETCH(T, N) \
  BUILTIN void prefetch(const global T##N* p, size_t count) {}
EACH_TYPE(EACH_WIDTH, PREFETCH)
