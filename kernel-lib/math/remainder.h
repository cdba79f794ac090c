// fmod, remainder and remquo, which are exact.
#pragma once

#include "kernel-lib/math/exponent.h"

/// The most bits of the quotient that one division finds.
#define QUOTIENT_STEP 20

// The divisions below take magnitudes, and return the remainder and the lowest bits of the quotient.

INLINE real2 divide_once(real a, real b) {
  // Rounding can make the quotient too large by 1, but never too small.
  const real quotient = trunc(a / b);
  const real rest = fused(-quotient, b, a);
  return (real2)(rest + choose(rest < 0, b, 0), quotient - choose(rest < 0, 1, 0));
}

/// Long division of the fractions, for any arguments.
HELPER OUTLINED real2 divide_in_steps(real a, real b) {
  if (!(a < INFINITY && b > 0)) return (real2)(NAN, 0);
  if (a < b) return (real2)(a + 0, 0);

  const Normalized dividend = normalized(a), divisor = normalized(b);
  real rest = dividend.fraction;
  uint quotient = 0;
  int bits = dividend.exponent - divisor.exponent;
#pragma nounroll
  do {
    const int step = __builtin_elementwise_min(bits, QUOTIENT_STEP);
    const real2 division = divide_once(rest * power_of_two(step + EXPONENT_BIAS), divisor.fraction);
    rest = division.x;
    quotient = (quotient << step) + (int)division.y;
    bits -= step;
  } while (bits > 0);
  return (real2)(ldexp(rest, divisor.exponent), (int)(quotient & 127));
}

INLINE real2 divide(real a, real b) {
  // In this range nothing in `fused` overflows or underflows.
  const real limit = BY_PRECISION(0x1p100f, 0x1p900);
  const bool is_easy = (a < b * (1 << QUOTIENT_STEP)) & (b > 1 / limit) & (b < limit);
  return UNLIKELY(!is_easy) ? divide_in_steps(a, b) : divide_once(a, b);
}

BUILTIN OUTLINED real fmod(real x, real y) { return with_sign_of(divide(fabs(x), fabs(y)).x, x); }

/// Rounds the quotient to the nearest, and returns its seven lowest bits with its sign.
HELPER OUTLINED real2 remainder_and_quotient(real x, real y) {
  const real b = fabs(y);
  const real2 division = divide(fabs(x), b);
  const real twice = 2 * division.x;
  const int truncated = (int)division.y;
  const bool rounds_up = (twice > b) | ((twice == b) & truncated);
  const int quotient = (truncated + rounds_up) & 127;
  return (real2)(negate_if_odd(division.x - choose(rounds_up, b, 0), has_sign(x)),
                 has_sign(x) == has_sign(y) ? quotient : -quotient);
}

BUILTIN real remainder(real x, real y) { return remainder_and_quotient(x, y).x; }

EACH_VECTOR_WIDTH(BY_COMPONENT_2, fmod, real, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, remainder, real, real, real)
TWO_RESULTS(remquo, real, int, 2, remainder_and_quotient, remainder_and_quotient)
