// pow, pown, powr and rootn, through a wide logarithm; and cbrt and hypot.
#pragma once

#include "kernel-lib/math/wide.h"

INLINE bool is_odd(real y) { return fabs(madd(rint(0.5f * y), (real)-2, y)) == 1; }

// Squares and other small powers are common, and their exponent is mostly a constant, which leaves only the products.
INLINE bool is_small_power(real y) { return within((y + ROUNDER) - ROUNDER, 0, 8) == y; }

/// x^n for the n from 0 to 8 that is in the low bits of `bits`.
INLINE real small_power(real x, word bits) {
  const real square = x * x, fourth = square * square;
  // A CPU with masks skips the products by 1. With x last, they flush a subnormal x all the same.
  const real product = choose(bits & 4, fourth, 1) * choose(bits & 2, square, 1) * choose(bits & 1, x, 1);
  return choose(bits & 8, fourth * fourth, product);
}

HELPER OUTLINED real general_pow(real x, real y) {
  real power = wide_exp(wide_product(wide_log(fabs(x)), (double)y));
  if (UNLIKELY(has_sign(x) | !is_finite(y))) {
    const real magnitude = choose(fabs(x) == 1, 1, power);
    const bool is_complex = (x < 0) & is_finite(x) & (rint(y) != y);
    power = choose(is_complex, NAN, choose(is_odd(y), with_sign_of(magnitude, x), magnitude));
  }
  return power;
}

BUILTIN real pow(real x, real y) {
  return UNLIKELY(is_small_power(y)) ? small_power(x, to_bits(y + ROUNDER)) : general_pow(x, y);
}

/// `magnitude`, with the sign of x if n is odd.
INLINE real signed_power(real magnitude, real x, int n) { return negate_if_odd(magnitude, has_sign(x) & n); }

HELPER OUTLINED real general_pown(real x, int n) {
  return signed_power(wide_exp(wide_product(wide_log(fabs(x)), (double)n)), x, n);
}

BUILTIN real pown(real x, int n) { return (uint)n <= 8 ? small_power(x, n) : general_pown(x, n); }

/// Each of the special cases follows from the arithmetic of infinities and NaNs.
BUILTIN OUTLINED real powr(real x, real y) { return wide_exp(wide_product(wide_log(x), (double)y)); }

BUILTIN OUTLINED real rootn(real x, int n) {
  const real root = signed_power(wide_exp(wide_quotient(wide_log(fabs(x)), (double)n)), x, n);
  return choose((n == 0) | ((x < 0) & !(n & 1)), NAN, root);
}

BUILTIN OUTLINED real cbrt(real x) {
  const real a = fabs(x);
  const real estimate = exp2(log2(a) * (real)(1.0 / 3));
  // One step of Newton's method. It corrects for the rounding of the square, so that a cube has its exact root.
  const real square = estimate * estimate;
  const real step = (a / square - estimate) - fused(estimate, estimate, -square) / estimate;
  return choose(has_exponent(x), with_sign_of(madd(step, (real)(1.0 / 3), estimate), x), x + x);
}

BUILTIN OUTLINED real hypot(real x, real y) {
  const real a = fabs(x), b = fabs(y), larger = at_least(a, b);
  // An exact scaling keeps the larger square in range.
  const real limit = BY_PRECISION(0x1p50f, 0x1p450), step = BY_PRECISION(0x1p90f, 0x1p600);
  const real scale = choose(larger > limit, 1 / step, choose(larger < 1 / limit, step, 1));
  const real inverse = from_bits(2 * to_bits(1) - to_bits(scale));
  const real u = a * scale, v = b * scale;
  return choose((a == INFINITY) | (b == INFINITY), INFINITY, sqrt(madd(u, u, v * v)) * inverse);
}

EACH_VECTOR_WIDTH(BY_COMPONENT_2, pow, real, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, pown, real, real, int)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, powr, real, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, rootn, real, real, int)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, cbrt, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, hypot, real, real, real)
