// The hyperbolic functions and their inverses, from the exponentials and log1p.
#pragma once

#include "kernel-lib/math/exponential.h"
#include "kernel-lib/math/logarithm.h"

/// exp(a) / 2 for a magnitude, which overflows later than exp(a).
INLINE real halved_exp(real a) {
  const ExpParts parts = exp_parts(at_most(a, EXP_HIGHEST), EXP_ROUNDER - 1);
  return scale_exp(1 + small_expm1(parts.remainder), parts.shifted);
}

BUILTIN OUTLINED real cosh(real x) {
  const real rising = halved_exp(fabs(x));
  return rising + 0.25f / rising;
}

BUILTIN OUTLINED real sinh(real x) {
  const real a = fabs(x), square = a * a;
  const real rising = halved_exp(a);
  return with_sign_of(choose(a < 1, madd(a * square, sinh_polynomial(square), a), rising - 0.25f / rising), x);
}

BUILTIN real tanh(real x) {
  const real a = at_most(fabs(x), BY_PRECISION(10, 20));
  const real e = scaled_expm1(a + a, 0);
  return with_sign_of(e / (e + 2), x);
}

/// log(1 + t) for a t that is close to twice `a` if that is large, in which case t may have overflowed.
INLINE real inverse_hyperbolic(real a, real t) {
  const bool is_large = a > 0x1p56f;
  return log1p(choose(is_large, a, t)) + choose(is_large, (real)M_LN2, 0);
}

BUILTIN OUTLINED real asinh(real x) {
  const real a = fabs(x);
  return with_sign_of(inverse_hyperbolic(a, madd(a, a / (1 + sqrt(madd(a, a, (real)1))), a)), x);
}

BUILTIN OUTLINED real acosh(real x) {
  const real t = choose(x < 1, NAN, x - 1);
  return inverse_hyperbolic(t, t + sqrt(madd(t, t, t + t)));
}

BUILTIN real atanh(real x) {
  const real a = fabs(x);
  return with_sign_of(0.5f * log1p((a + a) / (1 - a)), x);
}

INLINED_VECTORS(tanh, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, cosh, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, sinh, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, asinh, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, acosh, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, atanh, real, real)
