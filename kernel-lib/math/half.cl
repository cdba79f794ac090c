// The math functions on half that are computed in float, whose 13 more bits hide any error but the last rounding.
//
// Defining an overload hides Clang's own declarations of that name, so each macro declares the overload that it calls.
#include "kernel-lib/math/expansion.h"

#define WIDEN(N, x) CAST(float, N, x)
#define NARROW(N, x) CAST(half, N, x)

#define UNARY(name, N)             \
  BUILTIN float##N name(float##N); \
  BUILTIN half##N name(half##N x) { return NARROW(N, name(WIDEN(N, x))); }

#define BINARY(name, N)                      \
  BUILTIN float##N name(float##N, float##N); \
  BUILTIN half##N name(half##N x, half##N y) { return NARROW(N, name(WIDEN(N, x), WIDEN(N, y))); }

#define WITH_INTEGER(name, N)              \
  BUILTIN float##N name(float##N, int##N); \
  BUILTIN half##N name(half##N x, int##N n) { return NARROW(N, name(WIDEN(N, x), n)); }

#define WITH_INTEGER_RESULT(name, N)                \
  BUILTIN float##N name(float##N, private int##N*); \
  BUILTIN half##N name(half##N x, private int##N* out) { return NARROW(N, name(WIDEN(N, x), out)); }

// clang-format off
#define FUNCTIONS(N) \
  UNARY(acos, N) UNARY(acosh, N) UNARY(acospi, N) UNARY(asin, N) UNARY(asinh, N) UNARY(asinpi, N) UNARY(atan, N) \
  UNARY(atanh, N) UNARY(atanpi, N) UNARY(cbrt, N) UNARY(cos, N) UNARY(cosh, N) UNARY(cospi, N) UNARY(erf, N) \
  UNARY(erfc, N) UNARY(exp, N) UNARY(exp2, N) UNARY(exp10, N) UNARY(expm1, N) UNARY(lgamma, N) UNARY(log, N) \
  UNARY(log2, N) UNARY(log10, N) UNARY(log1p, N) UNARY(logb, N) UNARY(rsqrt, N) UNARY(sin, N) UNARY(sinh, N) \
  UNARY(sinpi, N) UNARY(tan, N) UNARY(tanh, N) UNARY(tanpi, N) UNARY(tgamma, N) \
  BINARY(atan2, N) BINARY(atan2pi, N) BINARY(fmod, N) BINARY(hypot, N) BINARY(pow, N) BINARY(powr, N) \
  BINARY(remainder, N) \
  WITH_INTEGER(ldexp, N) WITH_INTEGER(pown, N) WITH_INTEGER(rootn, N) \
  WITH_INTEGER_RESULT(frexp, N) WITH_INTEGER_RESULT(lgamma_r, N)
// clang-format on

#define ILOGB(N)                  \
  BUILTIN int##N ilogb(float##N); \
  BUILTIN int##N ilogb(half##N x) { return ilogb(WIDEN(N, x)); }

#define REMQUO(N)                                                          \
  BUILTIN float##N remquo(float##N, float##N, private int##N*);            \
  BUILTIN half##N remquo(half##N x, half##N y, private int##N* quotient) { \
    return NARROW(N, remquo(WIDEN(N, x), WIDEN(N, y), quotient));          \
  }

#define SINCOS(N)                                                          \
  BUILTIN float##N sincos(float##N, private float##N*);                    \
  BUILTIN half##N sincos(half##N x, private half##N* out) {                \
    float##N cosine;                                                       \
    const float##N sine = sincos(WIDEN(N, x), (private float##N*)&cosine); \
    *out = NARROW(N, cosine);                                              \
    return NARROW(N, sine);                                                \
  }

/// The product is exact in float. An inexact sum is rounded to odd, so that rounding it again to half does no harm.
#define FMA(N)                                                                                \
  BUILTIN half##N fma(half##N a, half##N b, half##N c) {                                      \
    const float##N product = WIDEN(N, a) * WIDEN(N, b), addend = WIDEN(N, c);                 \
    const float##N sum = product + addend, added = sum - product;                             \
    const float##N error = (product - (sum - added)) + (addend - added);                      \
    const int##N truncated = AS(int##N, sum) + ((AS(int##N, sum) ^ AS(int##N, error)) >> 31); \
    return NARROW(N, fabs(error) > 0 ? AS(float##N, truncated | 1) : sum);                    \
  }

EACH_WIDTH(FUNCTIONS)
EACH_WIDTH(ILOGB)
EACH_WIDTH(REMQUO)
EACH_WIDTH(SINCOS)
EACH_WIDTH(FMA)
EACH_VECTOR_WIDTH(LDEXP_BY_SCALAR, half)
OTHER_SPACES(frexp, half, int, PARAMETERS_1)
OTHER_SPACES(lgamma_r, half, int, PARAMETERS_1)
OTHER_SPACES(remquo, half, int, PARAMETERS_2)
OTHER_SPACES(sincos, half, half, PARAMETERS_1)
