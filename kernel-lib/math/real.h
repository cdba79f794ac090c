// What the math functions are written in: `real`, which is float or double, its encoding, and careful arithmetic on it.
// The file that includes this defines `real` and BY_PRECISION(for_float, for_double).
//
// A literal such as 0.5f is exact in both types, and does not widen a float.
#pragma once

#include "kernel-lib/math/expansion.h"

typedef PASTE(real, 2) real2;
typedef UNSIGNED(real, ) word;
typedef SIGNED(real, ) signed_word;

#define FRACTION_BITS BY_PRECISION(23, 52)
#define EXPONENT_BIAS BY_PRECISION(127, 1023)
#define FRACTION_MASK (((word)1 << FRACTION_BITS) - 1)
#define SIGN_SHIFT (BITS(real) - 1)
#define SMALLEST_NORMAL BY_PRECISION(FLT_MIN, DBL_MIN)

/// Adding this to a small number rounds it to an integer, which is then also in the low bits of the sum. That is faster
/// than rint and a conversion, and works alike for double, whose 64-bit conversions most CPUs cannot vectorize.
#define ROUNDER BY_PRECISION(0x1.8p23f, 0x1.8p52)

INLINE word to_bits(real x) { return AS(word, x); }
INLINE real from_bits(word bits) { return AS(real, bits); }

// Each is one instruction, and lets a NaN in `x` through.
INLINE real at_most(real x, real limit) { return x > limit ? limit : x; }
INLINE real at_least(real x, real limit) { return x < limit ? limit : x; }
INLINE real within(real x, real low, real high) { return at_most(at_least(x, low), high); }

/// Unlike ?:, this evaluates both values, so it makes no branch.
INLINE real choose(bool condition, real if_true, real if_false) { return condition ? if_true : if_false; }

/// Whether arithmetic takes x for zero, as it does a subnormal number under -cl-denorms-are-zero. The compiler may turn
/// a plain comparison into a test of the bits.
INLINE bool acts_as_zero(real x) { return x + x == 0; }

INLINE bool is_finite(real x) { return fabs(x) < INFINITY; }
INLINE bool has_exponent(real x) { return is_finite(x) && !acts_as_zero(x); }
INLINE bool has_sign(real x) { return AS(signed_word, x) < 0; }

/// -x if the lowest bit of `parity` is set.
INLINE real negate_if_odd(real x, word parity) { return from_bits(to_bits(x) ^ (parity << SIGN_SHIFT)); }

/// The same as copysign for a `magnitude` whose sign is clear, and cheaper.
INLINE real with_sign_of(real magnitude, real x) {
  return from_bits(to_bits(magnitude) | (to_bits(x) ^ to_bits(fabs(x))));
}

/// 2^n for a normal result, from the bits of n + EXPONENT_BIAS or of that plus ROUNDER.
INLINE real power_of_two(word biased) { return from_bits(biased << FRACTION_BITS); }

// a * b + c, rounded once or twice, whichever is faster.
#define MADD(T) \
  INLINE T madd(T a, T b, T c) { _Pragma("OPENCL FP_CONTRACT ON") return a * b + c; }
MADD(float)
MADD(double)

/// An unevaluated sum, whose low part is much smaller than its high part.
typedef struct {
  double high, low;
} Pair;

INLINE Pair exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_rounded = sum - a;
  return (Pair){sum, (a - (sum - b_rounded)) + (b - b_rounded)};
}

/// `a` must not be close to overflow, nor the product to underflow.
INLINE Pair exact_product(double a, double b) {
  const double product = a * b;
  if (__weft_has_fma()) return (Pair){product, __builtin_fma(a, b, -product)};

  // Dekker's method, on parts of 26 and 26 bits for `a`, and 26 and 27 for `b`.
  const ulong leading = ~0UL << 27;
  const double a_high = AS(double, (AS(ulong, a) + (1UL << 26)) & leading), a_low = a - a_high;
  const double b_high = AS(double, AS(ulong, b) & leading), b_low = b - b_high;
  return (Pair){product, a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low};
}

// a * b + c without the product's rounding error, for sums that cancel. Unlike fma, it is quick on any target.
INLINE float fused(float a, float b, float c) {
  return __weft_has_fma() ? __builtin_fmaf(a, b, c) : (float)((double)a * (double)b + (double)c);
}

INLINE double fused(double a, double b, double c) {
  if (__weft_has_fma()) return __builtin_fma(a, b, c);
  const Pair product = exact_product(a, b);
  return (c + product.high) - (0 - product.low);  // Subtracting +0 keeps a sum of -0.
}

/// x times a constant that is given in two parts.
INLINE real times_split(real x, real high, real low) { return madd(x, high, x * low); }

#if BY_PRECISION(1, 0)
#include "kernel-lib/math/coefficients_float.h"
#else
#include "kernel-lib/math/coefficients_double.h"
#endif
