// The work-group functions. Each work-item stores its value in the group's buffer; then the leader combines them, in an
// order that depends only on the group's size; then each loads its result.
#include "kernel-lib/group/group.h"
#include "kernel-lib/scalar_types.h"

#define REDUCED(T) ((local T*)__weft_group_buffer())
#define BROADCAST(T) ((local T*)((local char*)__weft_group_buffer() + 8))
#define SLOTS(T) ((local T*)((local char*)__weft_group_buffer() + 128))

/// A work-item may store its value while others have yet to load the results of an earlier scan. That is safe among
/// types of one size, since each then touches only its own slot. The sizes other than the commonest wait.
#define GUARD_SLOTS(T) \
  if (sizeof(T) != sizeof(int)) __weft_barrier()

#define GATHER(T, value)                      \
  GUARD_SLOTS(T);                             \
  SLOTS(T)[__weft_local_linear_id()] = value; \
  __weft_barrier()

#define ADD(a, b) ((a) + (b))
#define MULTIPLY(a, b) ((a) * (b))
#define AND(a, b) ((a) & (b))
#define OR(a, b) ((a) | (b))
#define XOR(a, b) ((a) ^ (b))

#define REDUCE(name, combine, identity, T)                                                                   \
  BUILTIN T work_group_reduce_##name(T value) {                                                              \
    GATHER(T, value);                                                                                        \
    if (is_leader()) {                                                                                       \
      const size_t items = group_items();                                                                    \
      size_t i = 0;                                                                                          \
      T##16 sixteen = (T)identity;                                                                           \
      for (; i + 16 <= items; i += 16) sixteen = combine(sixteen, *(local UNALIGNED(T, 16)*)(SLOTS(T) + i)); \
      const T##8 eight = combine(sixteen.lo, sixteen.hi);                                                    \
      const T##4 four = combine(eight.lo, eight.hi);                                                         \
      T result = combine(combine(four.x, four.z), combine(four.y, four.w));                                  \
      for (; i < items; ++i) result = combine(result, SLOTS(T)[i]);                                          \
      *REDUCED(T) = result;                                                                                  \
    }                                                                                                        \
    __weft_barrier();                                                                                        \
    return *REDUCED(T);                                                                                      \
  }

/// The vector `v` moved up by `count` components, with those of `fill` coming in.
#define SHIFT_IN(fill, v, count)                                                                                     \
  __builtin_shufflevector(fill, v, 8 - count, 9 - count, 10 - count, 11 - count, 12 - count, 13 - count, 14 - count, \
                          15 - count)

#define SCAN(name, combine, identity, T)                                                   \
  HELPER T scan_##name(T value, bool inclusive) {                                          \
    GATHER(T, value);                                                                      \
    if (is_leader()) {                                                                     \
      const size_t items = group_items();                                                  \
      size_t i = 0;                                                                        \
      const T##8 none = (T)identity;                                                       \
      T##8 carry = none;                                                                   \
      for (; i + 8 <= items; i += 8) {                                                     \
        local UNALIGNED(T, 8)* slots = (local UNALIGNED(T, 8)*)(SLOTS(T) + i);             \
        T##8 sums = combine(SHIFT_IN(none, *slots, 1), *slots);                            \
        sums = combine(SHIFT_IN(none, sums, 2), sums);                                     \
        sums = combine(SHIFT_IN(none, sums, 4), sums);                                     \
        const T##8 totals = combine(carry, sums);                                          \
        *slots = inclusive ? totals : SHIFT_IN(carry, totals, 1);                          \
        carry = combine(carry, sums.s77777777);                                            \
      }                                                                                    \
      for (T before = carry.s0; i < items; ++i) {                                          \
        const T total = combine(before, SLOTS(T)[i]);                                      \
        SLOTS(T)[i] = inclusive ? total : before;                                          \
        before = total;                                                                    \
      }                                                                                    \
    }                                                                                      \
    __weft_barrier();                                                                      \
    const T result = SLOTS(T)[__weft_local_linear_id()];                                   \
    GUARD_SLOTS(T);                                                                        \
    return result;                                                                         \
  }                                                                                        \
  BUILTIN T work_group_scan_inclusive_##name(T value) { return scan_##name(value, true); } \
  BUILTIN T work_group_scan_exclusive_##name(T value) { return scan_##name(value, false); }

#define COLLECTIVES(...) REDUCE(__VA_ARGS__) SCAN(__VA_ARGS__)

#define EACH_SPAN(M, ...)            \
  M(work_group_reduce_, __VA_ARGS__) \
  M(work_group_scan_inclusive_, __VA_ARGS__) M(work_group_scan_exclusive_, __VA_ARGS__)

// The signed types share the unsigned code, which wraps.
#define AS_UNSIGNED(span, name, T) \
  BUILTIN T span##name(T value) { return span##name((u##T)value); }
#define WRAPPING(name, combine, identity, T) COLLECTIVES(name, combine, identity, u##T) EACH_SPAN(AS_UNSIGNED, name, T)
#define ORDERING(T) COLLECTIVES(min, INTEGER_MIN, GREATEST(T), T) COLLECTIVES(max, INTEGER_MAX, LEAST(T), T)

#define FOR_INTEGERS(T)         \
  WRAPPING(add, ADD, 0, T)      \
  WRAPPING(mul, MULTIPLY, 1, T) \
  WRAPPING(and, AND, -1, T)     \
  WRAPPING(or, OR, 0, T)        \
  WRAPPING(xor, XOR, 0, T)      \
  ORDERING(T)                   \
  ORDERING(u##T)
FOR_INTEGERS(int)
FOR_INTEGERS(long)

#define FOR_FLOATS(T)                      \
  COLLECTIVES(add, ADD, 0, T)              \
  COLLECTIVES(mul, MULTIPLY, 1, T)         \
  COLLECTIVES(min, FLOAT_MIN, INFINITY, T) \
  COLLECTIVES(max, FLOAT_MAX, -INFINITY, T)
EACH_FLOAT(FOR_FLOATS)

#define LOGICAL(span, name) \
  BUILTIN int span##logical_##name(int predicate) { return span##name((uint)(predicate != 0)) & 1; }
EACH_SPAN(LOGICAL, and)
EACH_SPAN(LOGICAL, or)
EACH_SPAN(LOGICAL, xor)

BUILTIN int work_group_all(int predicate) { return work_group_reduce_logical_and(predicate); }
BUILTIN int work_group_any(int predicate) { return work_group_reduce_logical_or(predicate); }

#define BROADCASTS(T)                                                     \
  BUILTIN T work_group_broadcast(T value, size_t id) {                    \
    if (__weft_local_linear_id() == id) *BROADCAST(T) = value;            \
    __weft_barrier();                                                     \
    const T result = *BROADCAST(T);                                       \
    __weft_barrier();                                                     \
    return result;                                                        \
  }                                                                       \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y) {           \
    return work_group_broadcast(value, y * __weft_local_size(0) + x);     \
  }                                                                       \
  BUILTIN T work_group_broadcast(T value, size_t x, size_t y, size_t z) { \
    return work_group_broadcast(value, x, z * __weft_local_size(1) + y);  \
  }
BROADCASTS(int)
BROADCASTS(uint)
BROADCASTS(long)
BROADCASTS(ulong)
EACH_FLOAT(BROADCASTS)
