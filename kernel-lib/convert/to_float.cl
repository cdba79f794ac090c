// Conversions to floating-point types. The CPU rounds to nearest; a directed mode then moves to the neighbouring value
// if that went the wrong way.
#include "kernel-lib/convert/convert.h"

// The bits of a floating-point value count its steps from zero, so infinity follows the greatest finite value.
#define STEPS(T, N)                                                                             \
  HELPER T##N step_up(T##N x, SIGNED(T, N) where) {                                             \
    const SIGNED(T, N) bits = AS(SIGNED(T, N), x), up = bits >> (BITS(T) - 1) | (SIGNED(T, ))1; \
    return where ? FROM_UNSIGNED(T, N, TO_UNSIGNED(T, N, x) + TO_UNSIGNED(T, N, up)) : x;       \
  }                                                                                             \
  HELPER T##N step_down(T##N x, SIGNED(T, N) where) { return -step_up(-x, where); }             \
  HELPER T##N step_inward(T##N x, SIGNED(T, N) where) {                                         \
    return where ? FROM_UNSIGNED(T, N, TO_UNSIGNED(T, N, x) - (UNSIGNED(T, ))1) : x;            \
  }
EACH_FLOAT(EACH_WIDTH, STEPS)

#define DIRECTED(suffix, step, wrong, D, S, N)         \
  CONVERSION(suffix, D, S, N) {                        \
    const D##N nearest = convert_##D##N(x);            \
    return step(nearest, CAST(SIGNED(D, ), N, wrong)); \
  }

#define ALL_DIRECTED(is_below, is_above, is_beyond, D, S, N) \
  CONVERSION(_rte, D, S, N) { return convert_##D##N(x); }    \
  DIRECTED(_rtp, step_up, is_below, D, S, N)                 \
  DIRECTED(_rtn, step_down, is_above, D, S, N)               \
  DIRECTED(_rtz, step_inward, is_beyond, D, S, N)

#define PLAIN(D, S, N) \
  CONVERSION(, D, S, N) { return CAST(D, N, x); }

#define WIDENING(D, S, N) PLAIN(D, S, N) EXACT(, D, S, N)

#define NARROWING(D, S, N) \
  ALL_DIRECTED(CAST(S, N, nearest) < x, CAST(S, N, nearest) > x, FLOAT_ABS(CAST(S, N, nearest)) > FLOAT_ABS(x), D, S, N)

// CPUs get from double to half only through float. If the bits that float lacks are first folded into its last one,
// the first step is exact and the second rounds as a direct conversion would.
#define DOUBLE_TO_HALF(N)                                                                \
  CONVERSION(, half, double, N) {                                                        \
    const ulong lost = (1ul << (DBL_MANT_DIG - FLT_MANT_DIG)) - 1;                       \
    const ulong##N bits = as_ulong##N(x), odd = (bits | ((bits & lost) + lost)) & ~lost; \
    return CAST(half, N, CAST(float, N, as_double##N(odd)));                             \
  }

#define BETWEEN_FLOATS(N)     \
  WIDENING(half, half, N)     \
  WIDENING(float, half, N)    \
  WIDENING(float, float, N)   \
  WIDENING(double, half, N)   \
  WIDENING(double, float, N)  \
  WIDENING(double, double, N) \
  PLAIN(half, float, N)       \
  PLAIN(float, double, N)     \
  DOUBLE_TO_HALF(N)           \
  NARROWING(half, float, N)   \
  NARROWING(half, double, N)  \
  NARROWING(float, double, N)
EACH_WIDTH(BETWEEN_FLOATS)

// An integer is compared with the nearest value converted back. That saturates only at the power of two after the
// greatest integer, which is above them all.
#define BACK(S, N) convert_##S##N##_sat(nearest)
#define OVERSHOT(D, S, N) CAST(SIGNED(S, ), N, nearest == (D)GREATEST(S))
#define ROUNDED_INTEGER(D, S, N)                                                                                     \
  PLAIN(D, S, N)                                                                                                     \
  ALL_DIRECTED(BACK(S, N) < x, (BACK(S, N) > x) | OVERSHOT(D, S, N), (abs(BACK(S, N)) > abs(x)) | OVERSHOT(D, S, N), \
               D, S, N)

// Float holds exactly every integer that does not overflow half.
#define THROUGH_FLOAT(suffix, S, N) \
  CONVERSION(suffix, half, S, N) { return convert_half##N##suffix(CAST(float, N, x)); }
#define INTEGER_TO_HALF(S, N) \
  THROUGH_FLOAT(, S, N)       \
  THROUGH_FLOAT(_rte, S, N) THROUGH_FLOAT(_rtz, S, N) THROUGH_FLOAT(_rtp, S, N) THROUGH_FLOAT(_rtn, S, N)
EACH_INTEGER(EACH_WIDTH, INTEGER_TO_HALF)

#define FROM_INTEGER(S, to_float, to_double) \
  EACH_WIDTH(to_float, float, S)             \
  EACH_WIDTH(to_float, float, u##S) EACH_WIDTH(to_double, double, S) EACH_WIDTH(to_double, double, u##S)
FROM_INTEGER(char, WIDENING, WIDENING)
FROM_INTEGER(short, WIDENING, WIDENING)
FROM_INTEGER(int, ROUNDED_INTEGER, WIDENING)
FROM_INTEGER(long, ROUNDED_INTEGER, ROUNDED_INTEGER)
