// frexp, ldexp, logb and ilogb, which take a number's exponent apart from its digits and put them together.
#pragma once

#include "kernel-lib/math/real.h"

/// x = fraction 2^exponent, where the fraction's magnitude is from 1/2 up to 1.
typedef struct {
  real fraction;
  int exponent;
} Normalized;

/// x must be finite and not zero.
INLINE Normalized normalized(real x) {
  const bool is_subnormal = fabs(x) < SMALLEST_NORMAL;
  const word bits = to_bits(x * choose(is_subnormal, 0x1p64f, 1)), field = bits & to_bits(INFINITY);
  return (Normalized){from_bits(bits - field + to_bits(0.5f)),
                      (int)(field >> FRACTION_BITS) - (EXPONENT_BIAS - 1) - (is_subnormal ? 64 : 0)};
}

INLINE real2 fraction_and_exponent(real x) {
  const Normalized parts = normalized(x);
  // The sum flushes a subnormal x that acts as zero.
  return (real2)(choose(has_exponent(x), parts.fraction, x + x), has_exponent(x) ? parts.exponent : 0);
}

BUILTIN int ilogb(real x) {
  const int exponent = normalized(x).exponent - 1;
  return has_exponent(x) ? exponent : acts_as_zero(x) ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : INT_MAX;
}

BUILTIN real logb(real x) {
  return choose(has_exponent(x), normalized(x).exponent - 1, choose(acts_as_zero(x), -INFINITY, x * x));
}

INLINE int normal_exponent(int n) {
  return __builtin_elementwise_min(__builtin_elementwise_max(n, 1 - EXPONENT_BIAS), EXPONENT_BIAS);
}

/// The largest step comes last: if an earlier one rounds, the result is zero anyway.
BUILTIN real ldexp(real x, int n) {
  const int last = normal_exponent(n), middle = normal_exponent(n - last), first = normal_exponent(n - last - middle);
  return x * power_of_two(first + EXPONENT_BIAS) * power_of_two(middle + EXPONENT_BIAS) *
         power_of_two(last + EXPONENT_BIAS);
}

TWO_RESULTS(frexp, real, int, 1, fraction_and_exponent, fraction_and_exponent)
INLINED_VECTORS(logb, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, ilogb, int, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, ldexp, real, real, int)
EACH_VECTOR_WIDTH(LDEXP_BY_SCALAR, real)
