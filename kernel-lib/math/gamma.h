// tgamma, lgamma and lgamma_r: by the recurrence for small arguments, and by Stirling's series and reflection beyond.
#pragma once

#include "kernel-lib/math/trigonometric.h"
#include "kernel-lib/math/wide.h"

#define STIRLING_LIMIT 10

/// gamma(x) = product / (1 + excess) if x >= 1/2, and else 1 / (product (1 + excess)).
typedef struct {
  real product;
  real excess;
} GammaParts;

/// Steps from x to the nearest number to 1. Each factor is exact, and so are the factorials.
INLINE GammaParts gamma_parts(real x) {
  const bool rises = x < 0.5f;
  real product = 1;
#pragma nounroll
  for (; x < 0.5f || x > 1.5f; x += choose(rises, 1, -1)) {
    product *= choose(rises, x, x - 1);
    // Adding 1 to this x would round it.
    if (rises && x >= -0.5f) return (GammaParts){product, x * gamma_polynomial(x)};
  }
  return (GammaParts){product, (x - 1) * gamma_polynomial(x - 1)};
}

/// log(gamma(a)) - (a - 1/2) log(a) + a - log(2 pi) / 2
INLINE real stirling_tail(real a) {
  const real inverse = 1 / a;
  return inverse * stirling_polynomial(inverse * inverse);
}

INLINE bool is_pole(real x) { return (x <= 0) & (rint(x) == x); }

BUILTIN OUTLINED real tgamma(real x) {
  real result;
  if (fabs(x) < STIRLING_LIMIT) {
    const GammaParts parts = gamma_parts(x);
    result = choose(x < 0.5f, 1, parts.product) / (choose(x < 0.5f, parts.product, 1) * (1 + parts.excess));
  } else {
    // gamma(a) = sqrt(2 pi / a) exp(s), and gamma(-a) = sqrt(pi / (2 a)) exp(-s) / sinpi(-a).
    const real a = at_most(fabs(x), 200), sine = sinpi(x);
    const real factor = sqrt(choose(x < 0, (real)M_PI_2, (real)(2 * M_PI)) / a) / choose(x < 0, fabs(sine), 1);
    const Wide power = wide_sum(wide_product(wide_log(a), (double)a), widen((double)-a));
    const Wide s = wide_sum(power, widen((double)stirling_tail(a)));
    // The factor joins the exponent, since exp(s) alone may be out of range.
    result = wide_exp(wide_sum(wide_product(s, (double)choose(x < 0, -1, 1)), wide_log(factor)));
    result = choose(x < 0, with_sign_of(result, sine), result);
  }
  return choose(is_pole(x) & (x != 0), NAN, result);
}

/// The logarithm of the magnitude of gamma(x), and its sign.
HELPER OUTLINED real2 lgamma_and_sign(real x) {
  const real a = fabs(x), sine = sinpi(x);
  real result;
  if (a < STIRLING_LIMIT) {
    const GammaParts parts = gamma_parts(x);
    result = choose(x < 0.5f, -1, 1) * log(fabs(parts.product)) - log1p(parts.excess);
  } else {
    const real log_sqrt_2pi = (real)0.91893853320467274178;
    result = madd(a - 0.5f, log(a) - 1, stirling_tail(a) + (log_sqrt_2pi - 0.5f));
    if (x < 0) result = -log(fabs(a * sine) * (real)M_1_PI) - result;
  }
  return is_pole(x) ? (real2)(INFINITY, 0) : (real2)(result, choose((x < 0) & (sine < 0), -1, 1));
}

BUILTIN real lgamma(real x) { return lgamma_and_sign(x).x; }

EACH_VECTOR_WIDTH(BY_COMPONENT_1, tgamma, real, real)
EACH_VECTOR_WIDTH(BY_COMPONENT_1, lgamma, real, real)
TWO_RESULTS(lgamma_r, real, int, 1, lgamma_and_sign, lgamma_and_sign)
