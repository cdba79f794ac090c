// The lane primitives for every type, and the position of a work-item among the lanes.
#pragma once

#include "kernel-lib/builtin.h"

HELPER uint lane_id(void) { return (uint)__weft_local_linear_id() % __weft_sub_group_size(); }

#define FROM_LANE_COMPONENT(component, value) from_lane(value.component, lane)
#define FROM_LANE_VECTOR(T, N) \
  HELPER T##N from_lane(T##N value, uint lane) { return (T##N)(COMPONENTS(N, FROM_LANE_COMPONENT, value)); }

/// `Carrier` is the type of the primitives that serve `T`.
#define LANE_FUNCTIONS(Carrier, T)                                                         \
  HELPER T from_lane(T value, uint lane) { return __weft_shuffle_##Carrier(value, lane); } \
  EACH_VECTOR_WIDTH(FROM_LANE_VECTOR, T)                                                   \
  HELPER T combine_lanes(T value, uint operation, uint span, uint cluster) {               \
    return __weft_combine_##Carrier(value, operation, span, cluster);                      \
  }
#define INTEGER_LANE_FUNCTIONS(T) LANE_FUNCTIONS(u##T, T) LANE_FUNCTIONS(u##T, u##T)
#define FLOAT_LANE_FUNCTIONS(T) LANE_FUNCTIONS(T, T)
EACH_SIGNED(INTEGER_LANE_FUNCTIONS)
EACH_FLOAT(FLOAT_LANE_FUNCTIONS)
