// Reductions and scans over the lanes of a sub-group. The primitive combines the active lanes, so the uniform and the
// non-uniform functions are the same.
#include "kernel-lib/sub_group/lanes.h"

#define WHOLE_SUB_GROUP 64

#define EACH_SPAN(M, prefix, name, ...)                               \
  M(prefix##_reduce_##name, WEFT_REDUCE, __VA_ARGS__)                 \
  M(prefix##_scan_inclusive_##name, WEFT_SCAN_INCLUSIVE, __VA_ARGS__) \
  M(prefix##_scan_exclusive_##name, WEFT_SCAN_EXCLUSIVE, __VA_ARGS__)

#define COMBINE(name, span, operation, T) \
  BUILTIN T name(T value) { return combine_lanes(value, operation, span, WHOLE_SUB_GROUP); }

#define NON_UNIFORM(name, operation, T)                                \
  EACH_SPAN(COMBINE, sub_group_non_uniform, name, operation, T)        \
  BUILTIN T sub_group_clustered_reduce_##name(T value, uint cluster) { \
    return combine_lanes(value, operation, WEFT_REDUCE, cluster);      \
  }
EACH_TYPE(NON_UNIFORM, mul, WEFT_MUL)
EACH_INTEGER(NON_UNIFORM, and, WEFT_AND)
EACH_INTEGER(NON_UNIFORM, or, WEFT_OR)
EACH_INTEGER(NON_UNIFORM, xor, WEFT_XOR)

#define BASIC(name, operation, T)                   \
  NON_UNIFORM(name, operation, T)                   \
  EACH_SPAN(COMBINE, sub_group, name, operation, T) \
  EACH_SPAN(COMBINE, intel_sub_group, name, operation, T)
#define BASICS(least, greatest, T) BASIC(add, WEFT_ADD, T) BASIC(min, least, T) BASIC(max, greatest, T)
EACH_SIGNED(BASICS, WEFT_MIN, WEFT_MAX)
EACH_FLOAT(BASICS, WEFT_MIN, WEFT_MAX)
EACH_UNSIGNED(BASICS, WEFT_UNSIGNED_MIN, WEFT_UNSIGNED_MAX)

HELPER int combine_truths(int predicate, uint operation, uint span, uint cluster) {
  return combine_lanes((uint)(predicate != 0), operation, span, cluster) & 1;
}

#define COMBINE_TRUTHS(name, span, operation) \
  BUILTIN int name(int predicate) { return combine_truths(predicate, operation, span, WHOLE_SUB_GROUP); }
#define LOGICAL(name, operation)                                               \
  EACH_SPAN(COMBINE_TRUTHS, sub_group_non_uniform, name, operation)            \
  BUILTIN int sub_group_clustered_reduce_##name(int predicate, uint cluster) { \
    return combine_truths(predicate, operation, WEFT_REDUCE, cluster);         \
  }
LOGICAL(logical_and, WEFT_AND)
LOGICAL(logical_or, WEFT_OR)
LOGICAL(logical_xor, WEFT_XOR)
