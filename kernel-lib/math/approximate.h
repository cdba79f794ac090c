// The functions on float that trade accuracy for speed: native_, half_, and the twins for relaxed math.
//
// Programs that were tuned on GPUs expect about 21 good bits of a native_ function, so those keep that many and save on
// range reduction and special cases. They also serve as the relaxed twins. The half_ functions keep 11 bits, and all
// special cases.
#pragma once

#include "kernel-lib/math/power.h"
#include "kernel-lib/math/trigonometric.h"

/// Defines exp2, exp and exp10, whose subnormal results are zero. Rounding the exponent down, and not to the nearest,
/// lets one factor reach both zero and infinity.
#define EXPONENTIALS(prefix)                                                                                 \
  BUILTIN float prefix##exp2(float x) {                                                                      \
    x = within(x, -EXPONENT_BIAS, EXPONENT_BIAS + 1);                                                        \
    const float n = floor(x), r = x - n;                                                                     \
    return madd(r, prefix##exp2_polynomial(r), 1.0f) * power_of_two(to_bits(n + (ROUNDER + EXPONENT_BIAS))); \
  }                                                                                                          \
  BUILTIN float prefix##exp(float x) { return prefix##exp2(x * M_LOG2E_F); }                                 \
  BUILTIN float prefix##exp10(float x) { return prefix##exp2(x * (float)(M_LN10 / M_LN2)); }

#define LOGARITHMS(prefix)                                                                \
  BUILTIN float prefix##log2(float x) {                                                   \
    const LogParts parts = log_parts(x);                                                  \
    return madd(parts.fraction, prefix##log2_polynomial(parts.fraction), parts.exponent); \
  }                                                                                       \
  BUILTIN float prefix##log(float x) { return prefix##log2(x) * M_LN2_F; }                \
  BUILTIN float prefix##log10(float x) { return prefix##log2(x) * (float)(M_LN2 / M_LN10); }

/// An estimate and its refinement are no faster than the divider, and make a NaN of a division by zero.
#define DIVISIONS(prefix, N)                                                          \
  BUILTIN float##N prefix##divide(float##N x, float##N y) { return x / y; }           \
  BUILTIN float##N prefix##recip(float##N x) { return 1 / x; }                        \
  BUILTIN float##N prefix##sqrt(float##N x) { return __builtin_elementwise_sqrt(x); } \
  BUILTIN float##N prefix##rsqrt(float##N x) { return 1 / __builtin_elementwise_sqrt(x); }

/// What native_ and half_ share. The exponent of powr magnifies the logarithm's error, so it takes the better one.
#define FAMILY(prefix)          \
  EXPONENTIALS(prefix)          \
  LOGARITHMS(prefix)            \
  EACH_WIDTH(DIVISIONS, prefix) \
  BUILTIN float prefix##powr(float x, float y) { return prefix##exp2(y * native_log2(x)); }

FAMILY(native_)
FAMILY(half_)

// These take an angle in whole turns. The error is absolute, and grows with the angle as on GPUs.
INLINE float turn_sine(float turns) {
  const float r = turns - rint(turns), square = r * r;
  return r * madd(-r, r, 0.25f) * native_sin_polynomial(square);
}

INLINE float turn_cosine(float turns) {
  const float r = turns - rint(turns), square = r * r;
  return madd(square, -16.0f, 1.0f) * madd(square, native_cos_polynomial(square), 1.0f);
}

BUILTIN float native_sin(float x) { return turn_sine(x * (M_1_PI_F / 2)); }
BUILTIN float native_cos(float x) { return turn_cosine(x * (M_1_PI_F / 2)); }
BUILTIN float native_tan(float x) { return native_sin(x) / native_cos(x); }

/// The half_ functions need only return a number for an angle above 2^16, so they have no path for large ones.
INLINE Angle reduce_limited(float x, float unit, float phase) {
  return reduce_moderate(choose(fabs(x) > MODERATE_ANGLE, x * 0, x), unit, phase);
}

BUILTIN float half_sin(float x) { return sine(reduce_limited(x, 1, 0)); }
BUILTIN float half_cos(float x) { return sine(reduce_limited(x, 1, 0.5f)); }
BUILTIN float half_tan(float x) { return tangent(sine_and_cosine(reduce_limited(x, 0.5f, 0))); }

// native_log10 and native_tan miss the relaxed bounds, so log10 and tan have no twins.
#define TWIN(name, value)                                \
  BUILTIN float RELAXED(name)(float x) { return value; } \
  INLINED_VECTORS(RELAXED(name), float)

TWIN(exp, native_exp(x))
TWIN(exp2, native_exp2(x))
TWIN(exp10, native_exp10(x))
TWIN(log, native_log(x))
TWIN(log2, native_log2(x))
TWIN(sin, native_sin(x))
TWIN(cos, native_cos(x))
TWIN(sinpi, turn_sine(0.5f * x))
TWIN(cospi, turn_cosine(0.5f * x))

INLINE float2 native_sin_and_cos(float x) { return (float2)(native_sin(x), native_cos(x)); }
HELPER OUTLINED float2 native_sin_and_cos_outlined(float x) { return native_sin_and_cos(x); }
TWO_RESULTS(RELAXED(sincos), float, float, 1, native_sin_and_cos, native_sin_and_cos_outlined)

HELPER OUTLINED float relaxed_general_pow(float x, float y) {
  const float magnitude = native_powr(fabs(x), y);
  return choose(is_odd(y), with_sign_of(magnitude, x), magnitude);
}

BUILTIN float RELAXED(pow)(float x, float y) {
  return UNLIKELY(is_small_power(y)) ? small_power(x, to_bits(y + ROUNDER)) : relaxed_general_pow(x, y);
}

BUILTIN float RELAXED(powr)(float x, float y) { return native_powr(x, y); }

#define VECTORS(name) INLINED_VECTORS(native_##name, float) INLINED_VECTORS(half_##name, float)

VECTORS(exp)
VECTORS(exp2)
VECTORS(exp10)
VECTORS(log)
VECTORS(log2)
VECTORS(log10)
VECTORS(sin)
VECTORS(cos)
VECTORS(tan)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, native_powr, float, float, float)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, half_powr, float, float, float)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, RELAXED(pow), float, float, float)
EACH_VECTOR_WIDTH(BY_COMPONENT_2, RELAXED(powr), float, float, float)
