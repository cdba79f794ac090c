// log, log2, log10 and log1p. Each splits its argument into a power of two and a factor close to 1.
#pragma once

#include "kernel-lib/math/real.h"

/// x = 2^exponent (1 + fraction), where 1 + fraction is between sqrt(1/2) and sqrt(2).
typedef struct {
  real exponent;
  real fraction;
} LogParts;

INLINE LogParts normal_log_parts(real x) {
  const word lowest = to_bits((real)M_SQRT1_2);
#if BY_PRECISION(1, 0)
  const word offset = to_bits(x) - lowest;
  const real exponent = (int)offset >> FRACTION_BITS;
#else
  const word offset = to_bits(x) + (to_bits(1) - lowest);
  const real exponent = from_bits(offset >> FRACTION_BITS | to_bits(ROUNDER)) - (ROUNDER + EXPONENT_BIAS);
#endif
  return (LogParts){exponent, from_bits((offset & FRACTION_MASK) + lowest) - 1};
}

/// If the logarithm is infinite or NaN then so is the exponent, which spares the callers any special case.
INLINE LogParts log_parts(real x) {
  LogParts parts = normal_log_parts(x);
  if (UNLIKELY(to_bits(x) - to_bits(SMALLEST_NORMAL) >= to_bits(INFINITY) - to_bits(SMALLEST_NORMAL))) {
    parts = normal_log_parts(x * 0x1p64f);
    const real exponent = choose(x < INFINITY, parts.exponent - 64, x);
    parts.exponent = choose(acts_as_zero(x), -INFINITY, choose(x < 0, NAN, exponent));
  }
  return parts;
}

/// log1p(f) - f + addend, for a fraction.
INLINE real log_tail(real f, real addend) {
#if BY_PRECISION(1, 0)
  return madd(f * f, log_polynomial(f), addend);
#else
  // A division is cheaper than the 13 more terms that a polynomial of f would need. log1p(f) = 2 atanh(s).
  const real s = f / (2 + f), square = s * s;
  return madd(s, madd(square, log_polynomial(square), -f), addend);
#endif
}

INLINE real small_log1p(real f) { return log_tail(f, f); }

BUILTIN real log(real x) {
  const LogParts parts = log_parts(x);
  return madd(parts.exponent, (real)M_LN2, small_log1p(parts.fraction));
}

BUILTIN real log2(real x) {
  const LogParts parts = log_parts(x);
  return madd(small_log1p(parts.fraction), (real)M_LOG2E, parts.exponent);
}

BUILTIN real log10(real x) {
  const LogParts parts = log_parts(x);
  const real f = parts.fraction;
  const real low = madd(log_tail(f, 0), LOG10_E_0, madd(f, LOG10_E_1, parts.exponent * LOG10_2_1));
  return madd(parts.exponent, LOG10_2_0, madd(f, LOG10_E_0, low));
}

BUILTIN OUTLINED real log1p(real x) {
  const real sum = 1 + x;
  const LogParts parts = log_parts(sum);
  // Without an exponent, x itself is the exact fraction. With one, the sum's rounding error needs a correction.
  const bool is_small = parts.exponent == 0;
  const real f = choose(is_small, x, parts.fraction);
  const real correction = choose(is_small || !is_finite(parts.exponent), 0, (x - (sum - 1)) / sum);
  const real low = log_tail(f, madd(parts.exponent, LN2_1, correction));
  return choose(x == 0, x, madd(parts.exponent, LN2_0, f) + low);
}

INLINED_VECTORS(log, real)
INLINED_VECTORS(log2, real)
INLINED_VECTORS(log10, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, log1p, real, real)
