// Arithmetic, log and exp with more digits than `real`, for the functions that exponentiate a large product.
// `Wide` is double for float, and a pair of doubles for double.
#pragma once

#include "kernel-lib/math/exponential.h"
#include "kernel-lib/math/logarithm.h"

#if BY_PRECISION(1, 0)

typedef double Wide;

INLINE Wide widen(double x) { return x; }
INLINE Wide wide_sum(Wide a, Wide b) { return a + b; }
INLINE Wide wide_product(Wide a, double b) { return a * b; }
INLINE Wide wide_quotient(Wide a, double b) { return a / b; }

INLINE Wide wide_log(real x) {
  const LogParts parts = log_parts(x);
  const double f = (double)parts.fraction, s = f / (2 + f), square = s * s;
  return madd(s, madd(square, wide_log_polynomial(square), 2.0), (double)parts.exponent * M_LN2);
}

INLINE real wide_exp(Wide x) {
  x = x < EXP_LOWEST ? EXP_LOWEST : x;
  x = x > EXP_HIGHEST ? EXP_HIGHEST : x;
  const double rounder = 0x1.8p52 + 1023;
  const double shifted = madd(x, M_LOG2E, rounder);
  const double r = madd(shifted - rounder, -M_LN2, x);
  return (real)(madd(r, wide_exp_polynomial(r), 1.0) * AS(double, AS(ulong, shifted) << 52));
}

#else

// No operation folds the low part into the high one, so an infinite high part survives a low part that is NaN.
typedef Pair Wide;

INLINE Wide widen(double x) { return (Wide){x, 0}; }

INLINE Wide wide_sum(Wide a, Wide b) {
  const Pair sum = exact_sum(a.high, b.high);
  return (Wide){sum.high, sum.low + (a.low + b.low)};
}

INLINE Wide wide_product(Wide a, double b) {
  const Pair product = exact_product(a.high, b);
  return (Wide){product.high, madd(a.low, b, product.low)};
}

INLINE Wide wide_product(Wide a, Wide b) {
  const Wide product = wide_product(a, b.high);
  return (Wide){product.high, madd(a.high, b.low, product.low)};
}

INLINE Wide wide_quotient(Wide a, double b) {
  const double quotient = a.high / b;
  return (Wide){quotient, (fused(-quotient, b, a.high) + a.low) / b};
}

/// a + b where a is the larger or zero, which is cheaper than in general.
INLINE Wide ordered_sum(Wide a, Wide b) {
  const double sum = a.high + b.high;
  return (Wide){sum, (a.high - sum + b.high) + (a.low + b.low)};
}

INLINE Wide wide_log(real x) {
  const LogParts parts = log_parts(x);

  // s = f / (2 + f), and log1p(f) = 2 s + s^3 (2/3 + s^2 P(s^2)).
  const double f = parts.fraction, divisor = 2 + f, divisor_low = f - (divisor - 2);
  const double inverse = 1 / divisor, quotient = f * inverse;
  const Wide s = {quotient, madd(-quotient, divisor_low, fused(-quotient, divisor, f)) * inverse};
  const Wide square = wide_product(s, s);
  const double tail = square.high * wide_log_polynomial(square.high);
  const Wide series = ordered_sum((Wide){TWO_THIRDS_0, TWO_THIRDS_1}, (Wide){tail, -0.0});
  const Wide small = ordered_sum((Wide){2 * s.high, 2 * s.low}, wide_product(wide_product(square, s), series));
  return ordered_sum((Wide){parts.exponent * LN2_0, parts.exponent * LN2_1}, small);
}

INLINE real wide_exp(Wide x) {
  const double high = within(x.high, EXP_LOWEST, EXP_HIGHEST), low = choose(high == x.high, x.low, 0);
  const double shifted = madd(high, M_LOG2E, EXP_ROUNDER), n = shifted - EXP_ROUNDER;
  const double exact = madd(n, -LN2_0, high), rest = madd(n, -LN2_1, low), r = exact + rest;
  return scale_exp(1 + (exact + madd(r * r, expm1_polynomial(r), rest)), shifted);
}

#endif
