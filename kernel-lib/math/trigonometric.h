// sin, cos, sincos and tan, and the forms that take the angle in multiples of pi.
#pragma once

#include "kernel-lib/math/angle.h"

/// r + r^3 p. Adding zero makes the second factor +0 if r is zero, and so the result keeps the sign of r.
INLINE real odd_series(real r, real square, real p) { return madd(r, madd(square, p, (real)0), r); }

/// The sine of an angle that was reduced by a multiple of pi. One polynomial serves both sin and cos this way.
INLINE real sine(Angle angle) {
  const real r = angle.remainder, square = r * r;
  // Rounding could pass 1, which the error bound allows but a later acos or sqrt(1 - s * s) does not.
  return negate_if_odd(within(odd_series(r, square, sin_polynomial(square)), -1, 1), to_bits(angle.shifted));
}

/// The sine and cosine of an angle that was reduced by a multiple of pi/2.
INLINE real2 sine_and_cosine(Angle angle) {
  const real r = angle.remainder, square = r * r;
  const real s = odd_series(r, square, octant_sin_polynomial(square));
  const real c = madd(square, octant_cos_polynomial(square), (real)1);
  const word quadrant = to_bits(angle.shifted);
  const bool swapped = (signed_word)(quadrant << SIGN_SHIFT) < 0;
  return (real2)(negate_if_odd(choose(swapped, c, s), quadrant >> 1),
                 negate_if_odd(choose(swapped, s, c), (quadrant + 1) >> 1));
}

INLINE real tangent(real2 both) { return both.x / both.y; }

BUILTIN real sin(real x) { return sine(reduce(x, 1, 0)); }
BUILTIN real cos(real x) { return sine(reduce(x, 1, 0.5f)); }

INLINE real2 sin_and_cos(real x) { return sine_and_cosine(reduce(x, 0.5f, 0)); }
HELPER OUTLINED real2 sin_and_cos_outlined(real x) { return sin_and_cos(x); }

BUILTIN OUTLINED real tan(real x) { return tangent(sin_and_cos(x)); }

/// A zero sine has the sign of x, and a zero cosine is positive. Their quotient then has the signs that tanpi needs.
INLINE real2 sinpi_and_cospi(real x) {
  const real2 both = sine_and_cosine(reduce_half_turns(x));
  return (real2)(choose(both.x == 0, x * 0, both.x), both.y + 0);
}

BUILTIN real sinpi(real x) { return sinpi_and_cospi(x).x; }
BUILTIN real cospi(real x) { return sinpi_and_cospi(x).y; }
BUILTIN OUTLINED real tanpi(real x) { return tangent(sinpi_and_cospi(x)); }

INLINED_VECTORS(sin, real)
INLINED_VECTORS(cos, real)
INLINED_VECTORS(sinpi, real)
INLINED_VECTORS(cospi, real)
TWO_RESULTS(sincos, real, real, 1, sin_and_cos, sin_and_cos_outlined)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, tan, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, tanpi, real, real)
