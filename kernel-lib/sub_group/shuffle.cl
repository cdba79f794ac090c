// The functions that move values between the lanes of a sub-group. The primitive takes a lane modulo the size.
#include "kernel-lib/sub_group/lanes.h"

#define FROM(name, lane, Operand, Type) \
  BUILTIN Type name(Type value, Operand operand) { return from_lane(value, lane); }

#define FOR_SCALARS(T)                                                               \
  FROM(sub_group_shuffle, operand, uint, T)                                          \
  FROM(sub_group_shuffle_xor, lane_id() ^ operand, uint, T)                          \
  FROM(sub_group_shuffle_up, lane_id() - operand, uint, T)                           \
  FROM(sub_group_shuffle_down, lane_id() + operand, uint, T)                         \
  FROM(sub_group_rotate, lane_id() + operand, int, T)                                \
  BUILTIN T sub_group_clustered_rotate(T value, int delta, uint cluster) {           \
    const uint within = cluster - 1;                                                 \
    return from_lane(value, (lane_id() & ~within) | ((lane_id() + delta) & within)); \
  }
EACH_TYPE(FOR_SCALARS)

#define FOR_ALL_WIDTHS(T, N)                                                                 \
  FROM(sub_group_broadcast, operand, uint, T##N)                                             \
  FROM(sub_group_non_uniform_broadcast, operand, uint, T##N)                                 \
  FROM(intel_sub_group_broadcast, operand, uint, T##N)                                       \
  FROM(intel_sub_group_shuffle, operand, uint, T##N)                                         \
  FROM(intel_sub_group_shuffle_xor, lane_id() ^ operand, uint, T##N)                         \
  BUILTIN T##N intel_sub_group_shuffle_down(T##N current, T##N next, uint delta) {           \
    const uint lane = lane_id() + delta;                                                     \
    const T##N within = from_lane(current, lane), beyond = from_lane(next, lane);            \
    return lane < __weft_sub_group_size() ? within : beyond;                                 \
  }                                                                                          \
  BUILTIN T##N intel_sub_group_shuffle_up(T##N previous, T##N current, uint delta) {         \
    return intel_sub_group_shuffle_down(previous, current, __weft_sub_group_size() - delta); \
  }
EACH_TYPE(EACH_WIDTH, FOR_ALL_WIDTHS)
