// Reduces an angle by a multiple of pi or of pi/2, without losing the digits of a small remainder.
#pragma once

#include "kernel-lib/math/real.h"

/// Three parts of pi are enough up to here.
#define MODERATE_ANGLE BY_PRECISION(0x1p17f, 0x1p40)

/// x = (n - phase) unit pi + remainder. `unit` is 1 or 1/2, and `phase` is 0 or 1/2.
typedef struct {
  real remainder;
  real shifted;  ///< n + ROUNDER. Only the two lowest bits of n count.
} Angle;

/// Cody and Waite's method, for a magnitude up to MODERATE_ANGLE.
INLINE Angle reduce_moderate(real x, real unit, real phase) {
  const real per_unit = (real)M_1_PI / unit;
  const real shifted = phase == 0 ? madd(x, per_unit, ROUNDER) : madd(x, per_unit, phase) + ROUNDER;
  const real n = shifted - ROUNDER - phase;
  return (Angle){madd(n, -PI_2 * unit, fused(n, -PI_1 * unit, fused(n, -PI_0 * unit, x))), shifted};
}

/// A number of units, as a whole number and a fraction.
typedef struct {
  double whole;
  Pair fraction;
} Turns;

/// Adds `term` modulo 4. The whole part leaves at once, so the fraction stays exact while its terms cancel.
INLINE Turns add_turns(Turns turns, double term) {
  const Pair sum = exact_sum(turns.fraction.high, term - 4 * __builtin_rint(term / 4));
  const double whole = __builtin_rint(sum.high);
  return (Turns){turns.whole + whole, {sum.high - whole, turns.fraction.low + sum.low}};
}

/// Payne and Hanek's method, which returns the fields of an Angle. Every lane takes the parts of 1/pi from the first,
/// whatever its exponent: that needs no gather, and the loop is little code to compile for a path that is rarely run.
HELPER OUTLINED real2 reduce_large(real x, real unit, real phase) {
  const double scaled = (double)x * 0x1p-256 / (double)unit;
  Turns turns = {0, {(double)phase, 0}};
#pragma nounroll
  for (uint i = 0; i < sizeof kInversePi / sizeof *kInversePi; ++i) {
    const Pair product = exact_product(scaled, kInversePi[i]);
    turns = add_turns(add_turns(turns, product.high), product.low);
    if (__builtin_fabs(product.high) < 0x1p-75) break;
  }
  const double pi_rest = 0x1.1a62633145c07p-53;
  const Pair fraction = turns.fraction;
  const double radians = fused(fraction.high, M_PI, madd(fraction.high, pi_rest, fraction.low * M_PI));
  return (real2)((real)radians * unit, (real)turns.whole + ROUNDER);
}

/// The remainder is NaN if x is not finite.
INLINE Angle reduce(real x, real unit, real phase) {
  Angle angle = reduce_moderate(x, unit, phase);
  if (UNLIKELY(fabs(x) > MODERATE_ANGLE)) {
    const real2 large = reduce_large(x, unit, phase);
    angle = (Angle){large.x, large.y};
  }
  return angle;
}

/// Reduces the angle pi x by a multiple of pi/2.
INLINE Angle reduce_half_turns(real x) {
  x = madd(rint(0.5f * x), (real)-2, x);
  const real shifted = madd(x, (real)2, ROUNDER);
  return (Angle){times_split(madd(shifted - ROUNDER, (real)-0.5f, x), PI_0, PI_1), shifted};
}
