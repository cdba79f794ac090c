// Conversions from floating-point to integer types. Packing the library makes a cast that is out of range give some
// value, where LLVM would give poison.
#include "kernel-lib/convert/convert.h"

// The low bound is always exact in `S`. The high bound is applied before the cast if it is exact, else after it.
#define TRUNCATE(D, S, N)                                                      \
  CONVERSION(, D, S, N) { return CAST(D, N, x); }                              \
  CONVERSION(_sat, D, S, N) {                                                  \
    const S##N low = (S)LEAST(D), high = (S)GREATEST(D);                       \
    if (IS_SIGNED(D)) x = x == x ? x : (S##N)0;                                \
    x = FLOAT_MAX(x, low);                                                     \
    if (BITS(D) <= DIGITS(S)) return CAST(D, N, FLOAT_MIN(x, high));           \
    return CAST(SIGNED(D, ), N, x < high) ? CAST(D, N, x) : (D##N)GREATEST(D); \
  }

#define ROUND_FIRST(suffix, round, saturation, D, S, N) \
  CONVERSION(saturation##suffix, D, S, N) { return convert_##D##N##saturation(round(CAST(COMPUTED(S), N, x))); }

#define ROUNDINGS(saturation, D, S, N)                                    \
  ROUND_FIRST(_rtz, , saturation, D, S, N)                                \
  ROUND_FIRST(_rte, __builtin_elementwise_roundeven, saturation, D, S, N) \
  ROUND_FIRST(_rtp, __builtin_elementwise_ceil, saturation, D, S, N)      \
  ROUND_FIRST(_rtn, __builtin_elementwise_floor, saturation, D, S, N)

#define TO_INTEGER(D, N)            \
  TRUNCATE(D, float, N)             \
  TRUNCATE(D, double, N)            \
  ROUND_FIRST(, , , D, half, N)     \
  ROUND_FIRST(, , _sat, D, half, N) \
  ROUNDINGS(, D, half, N)           \
  ROUNDINGS(_sat, D, half, N)       \
  ROUNDINGS(, D, float, N)          \
  ROUNDINGS(_sat, D, float, N)      \
  ROUNDINGS(, D, double, N)         \
  ROUNDINGS(_sat, D, double, N)
EACH_INTEGER(EACH_WIDTH, TO_INTEGER)
