// The math functions that take a few instructions on a whole vector, of half, float or double.
#include "kernel-lib/builtin.h"

#define UNARY(name, operation, T, N) \
  BUILTIN T##N name(T##N x) { return __builtin_elementwise_##operation(x); }
#define BINARY(name, operation, T, N) \
  BUILTIN T##N name(T##N x, T##N y) { return __builtin_elementwise_##operation(x, y); }
#define WITH_SCALAR(name, T, N) \
  BUILTIN T##N name(T##N x, T y) { return name(x, (T##N)y); }

EACH_FLOAT(EACH_WIDTH, UNARY, fabs, abs)
EACH_FLOAT(EACH_WIDTH, UNARY, ceil, ceil)
EACH_FLOAT(EACH_WIDTH, UNARY, floor, floor)
EACH_FLOAT(EACH_WIDTH, UNARY, rint, rint)
EACH_FLOAT(EACH_WIDTH, UNARY, round, round)
EACH_FLOAT(EACH_WIDTH, UNARY, trunc, trunc)
EACH_FLOAT(EACH_WIDTH, UNARY, sqrt, sqrt)
EACH_FLOAT(EACH_WIDTH, BINARY, copysign, copysign)
EACH_FLOAT(EACH_WIDTH, BINARY, fmax, maxnum)
EACH_FLOAT(EACH_WIDTH, BINARY, fmin, minnum)
EACH_FLOAT(EACH_VECTOR_WIDTH, WITH_SCALAR, fmax)
EACH_FLOAT(EACH_VECTOR_WIDTH, WITH_SCALAR, fmin)

// Half needs other methods for these two.
#define FMA_AND_RSQRT(T, N)                                                               \
  BUILTIN T##N fma(T##N a, T##N b, T##N c) { return __builtin_elementwise_fma(a, b, c); } \
  BUILTIN T##N rsqrt(T##N x) { return (T)1 / sqrt(x); }

EACH_WIDTH(FMA_AND_RSQRT, float)
EACH_WIDTH(FMA_AND_RSQRT, double)

#define MAD(T, N) \
  BUILTIN T##N mad(T##N a, T##N b, T##N c) { _Pragma("OPENCL FP_CONTRACT ON") return a * b + c; }

#define COMPARISONS(T, N)                                                                                    \
  BUILTIN T##N fdim(T##N x, T##N y) { return x <= y ? (T##N)0 : x - y; }                                     \
  BUILTIN T##N maxmag(T##N x, T##N y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); } \
  BUILTIN T##N minmag(T##N x, T##N y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }

#define ENCODINGS(T, N)                                                                                          \
  BUILTIN T##N nan(UNSIGNED(T, N) code) { return AS(T##N, (UNSIGNED(T, N))(code | AS(UNSIGNED(T, ), (T)NAN))); } \
  BUILTIN T##N nextafter(T##N x, T##N y) {                                                                       \
    typedef UNSIGNED(T, N) Bits;                                                                                 \
    const Bits one = 1;                                                                                          \
    const T##N outward = AS(T##N, (Bits)(AS(Bits, x) + one));                                                    \
    const T##N inward = AS(T##N, (Bits)(AS(Bits, x) - one));                                                     \
    const T##N next = x == (T)0 ? copysign(AS(T##N, one), y) : (x < y) == (x > (T)0) ? outward : inward;         \
    return x == y ? y : x != x || y != y ? x + y : next;                                                         \
  }

EACH_FLOAT(EACH_WIDTH, MAD)
EACH_FLOAT(EACH_WIDTH, COMPARISONS)
EACH_FLOAT(EACH_WIDTH, ENCODINGS)

#define FRACTIONS(space, T, N)                                                                                       \
  BUILTIN T##N fract(T##N x, space T##N* whole) {                                                                    \
    const T below_one = AS(T, (UNSIGNED(T, ))(AS(UNSIGNED(T, ), (T)1) - 1));                                         \
    const T##N fraction = x - floor(x);                                                                              \
    *whole = floor(x);                                                                                               \
    return x == (T)0 || fabs(x) == (T)INFINITY ? copysign((T##N)0, x) : fraction > below_one ? below_one : fraction; \
  }                                                                                                                  \
  BUILTIN T##N modf(T##N x, space T##N* whole) {                                                                     \
    *whole = trunc(x);                                                                                               \
    return copysign(fabs(x) == (T)INFINITY ? (T##N)0 : x - trunc(x), x);                                             \
  }

EACH_WRITABLE_SPACE(EACH_FLOAT, EACH_WIDTH, FRACTIONS)
