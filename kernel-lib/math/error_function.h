// erf and erfc.
#pragma once

#include "kernel-lib/math/exponential.h"

/// erfc of a magnitude, as exp(-a^2) times a slowly varying factor.
INLINE real gaussian_tail(real a) {
  a = at_most(a, BY_PRECISION(10.1f, 27.3));

  // The exponent of exp(-a^2) is raised by 64 until the end, so that only the last product can be subnormal.
  const real rounder = ROUNDER + EXPONENT_BIAS + 64;
  const real shifted = madd(a * a, (real)-M_LOG2E, rounder);
  const real n = shifted - rounder;
  const real r = madd(n, -LN2_1, fused(-a, a, n * -LN2_0));

  const real inverse = 1 / (a + ERFC_PIVOT), x = (a - ERFC_PIVOT) * inverse;
  const real factor = erfc_polynomial(x) * (inverse * 0x1p-64f);
  return small_exp(r) * power_of_two(to_bits(shifted)) * factor;
}

BUILTIN real erfc(real x) {
  const real tail = gaussian_tail(fabs(x));
  return choose(has_sign(x), 2 - tail, tail);
}

/// Beyond the limits the result is 1.
BUILTIN OUTLINED real erf(real x) {
#if BY_PRECISION(1, 0)
  const real a = at_most(fabs(x), 4);
  return copysign(scaled_expm1(-a * erf_polynomial(a), 0), x);
#else
  const real a = at_most(fabs(x), 6);
  return with_sign_of(choose(a < 1, a * erf_polynomial(a * a), 1 - gaussian_tail(a)), x);
#endif
}

INLINED_VECTORS(erfc, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, erf, real, real)
