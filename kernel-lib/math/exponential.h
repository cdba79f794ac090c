// exp, exp2, exp10 and expm1. Each writes its result as 2^n times a polynomial of a small remainder.
#pragma once

#include "kernel-lib/math/real.h"

/// Beyond these, exp rounds to zero and overflows, and so does half of it.
#define EXP_LOWEST BY_PRECISION(-105, -746)
#define EXP_HIGHEST BY_PRECISION(90, 711)

/// Rounds the exponent that `scale_exp` takes.
#define EXP_ROUNDER (ROUNDER + 2 * EXPONENT_BIAS)

/// x 2^n, given n + EXP_ROUNDER. It takes two steps, since 2^n may be out of range.
INLINE real scale_exp(real x, real shifted) {
  const word first = to_bits(shifted) >> 1;
  return x * power_of_two(first) * power_of_two(to_bits(shifted) - first);
}

/// x = n log(2) + remainder.
typedef struct {
  real shifted;  ///< n + rounder
  real remainder;
} ExpParts;

INLINE ExpParts exp_parts(real x, real rounder) {
  const real shifted = madd(x, (real)M_LOG2E, rounder);
  const real n = shifted - rounder;
  return (ExpParts){shifted, madd(n, -LN2_1, madd(n, -LN2_0, x))};
}

// These take a remainder. The second is the more accurate.
INLINE real small_exp(real r) { return madd(r, exp_polynomial(r), (real)1); }
INLINE real small_expm1(real r) { return madd(r * r, expm1_polynomial(r), r); }

BUILTIN real exp(real x) {
  const ExpParts parts = exp_parts(within(x, EXP_LOWEST, EXP_HIGHEST), EXP_ROUNDER);
  return scale_exp(small_exp(parts.remainder), parts.shifted);
}

BUILTIN real exp2(real x) {
  x = within(x, BY_PRECISION(-151, -1076), EXPONENT_BIAS + 1);
  const real shifted = x + EXP_ROUNDER;
  const real r = x - (shifted - EXP_ROUNDER);
  return scale_exp(madd(r, exp2_polynomial(r), (real)1), shifted);
}

BUILTIN real exp10(real x) {
  x = within(x, BY_PRECISION(-46, -324), BY_PRECISION(39, 309));
  const real shifted = madd(x, (real)(M_LN10 / M_LN2), EXP_ROUNDER);
  const real n = shifted - EXP_ROUNDER;
  const real r = madd(n, -LOG10_2_1, madd(n, -LOG10_2_0, x));
  return scale_exp(1 + small_expm1(r * (real)M_LN10), shifted);
}

/// expm1(x) 2^exponent, for an x that keeps the exponent of the result well in range.
INLINE real scaled_expm1(real x, int exponent) {
  const ExpParts parts = exp_parts(x, ROUNDER + EXPONENT_BIAS + exponent);
  const real scale = power_of_two(to_bits(parts.shifted));
  return madd(scale, small_expm1(parts.remainder), scale - power_of_two(EXPONENT_BIAS + exponent));
}

BUILTIN real expm1(real x) {
  const real halved = scaled_expm1(within(x, -40, EXP_HIGHEST - 1), -1);
  return choose(fabs(x) < 0x1p-60f, x, halved + halved);
}

INLINED_VECTORS(exp, real)
INLINED_VECTORS(exp2, real)
INLINED_VECTORS(exp10, real)
INLINED_VECTORS(expm1, real)
