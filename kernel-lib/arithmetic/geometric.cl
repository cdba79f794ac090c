// The geometric functions. They work component by component, which is how vectors lie once work-items are widened.
#include "kernel-lib/scalar_types.h"

#pragma OPENCL FP_CONTRACT ON

#define EACH_SHORT_WIDTH(M, T) M(T, ) M(T, 2) M(T, 3) M(T, 4)

#define PRODUCTS(T)                                                            \
  BUILTIN T dot(T a, T b) { return a * b; }                                    \
  BUILTIN T dot(T##2 a, T##2 b) { return a.y * b.y + dot(a.x, b.x); }          \
  BUILTIN T dot(T##3 a, T##3 b) { return a.z * b.z + dot(a.xy, b.xy); }        \
  BUILTIN T dot(T##4 a, T##4 b) { return a.w * b.w + dot(a.xyz, b.xyz); }      \
  BUILTIN T##3 cross(T##3 a, T##3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; } \
  BUILTIN T##4 cross(T##4 a, T##4 b) { return (T##4)(cross(a.xyz, b.xyz), 0); }
PRODUCTS(float)
PRODUCTS(double)

// A sum of squares that overflowed, or is below LEAST_SUM and so may have lost bits, is taken again with the vector
// divided or multiplied by SCALE.
#define LEAST_SUM_float 0x1p-100f
#define LEAST_SUM_double 0x1p-900
#define SCALE_float 0x1p100f
#define SCALE_double 0x1p600
#define NEEDS_SCALING(T, sum) __builtin_expect((sum < LEAST_SUM_##T) | (sum == (T)INFINITY), false)

#define INVERSE_ROOT(x) (1 / __builtin_elementwise_sqrt(x))

#define LENGTHS(T, N)                                                                         \
  BUILTIN T length(T##N p) {                                                                  \
    T sum = dot(p, p), unscale = 1;                                                           \
    if (NEEDS_SCALING(T, sum)) {                                                              \
      unscale = sum < 1 ? 1 / SCALE_##T : SCALE_##T;                                          \
      p *= sum < 1 ? SCALE_##T : 1 / SCALE_##T;                                               \
      sum = dot(p, p);                                                                        \
    }                                                                                         \
    return __builtin_elementwise_sqrt(sum) * unscale;                                         \
  }                                                                                           \
  BUILTIN T distance(T##N a, T##N b) { return length(a - b); }                                \
  HELPER T##N normalize_extreme(T##N p, bool tiny) {                                          \
    const T scale = tiny ? SCALE_##T : 1 / SCALE_##T, sum = dot(p * scale, p * scale);        \
    if (sum == 0) return p;                                                                   \
    if (sum == (T)INFINITY) {                                                                 \
      p = __builtin_elementwise_copysign(FLOAT_ABS(p) == (T)INFINITY ? (T##N)1 : (T##N)0, p); \
      return p * INVERSE_ROOT(dot(p, p));                                                     \
    }                                                                                         \
    /* Of the two factors, the one that cannot lose small components comes first. */          \
    return p * (tiny ? scale : INVERSE_ROOT(sum)) * (tiny ? INVERSE_ROOT(sum) : scale);       \
  }                                                                                           \
  BUILTIN T##N normalize(T##N p) {                                                            \
    const T sum = dot(p, p);                                                                  \
    return NEEDS_SCALING(T, sum) ? normalize_extreme(p, sum < 1) : p * INVERSE_ROOT(sum);     \
  }

#define ALL_LENGTHS(T)                                                                                \
  BUILTIN T length(T p) { return FLOAT_ABS(p); }                                                      \
  BUILTIN T distance(T a, T b) { return length(a - b); }                                              \
  BUILTIN T normalize(T p) { return FLOAT_ABS(p) > 0 ? __builtin_elementwise_copysign((T)1, p) : p; } \
  LENGTHS(T, 2) LENGTHS(T, 3) LENGTHS(T, 4)
ALL_LENGTHS(float)
ALL_LENGTHS(double)

#define FAST_LENGTHS(T, N)                                               \
  BUILTIN T fast_length(T##N p) { return half_sqrt(dot(p, p)); }         \
  BUILTIN T fast_distance(T##N a, T##N b) { return fast_length(a - b); } \
  BUILTIN T##N fast_normalize(T##N p) {                                  \
    const T sum = dot(p, p), inverse = half_rsqrt(sum);                  \
    return p * (sum < FLT_MIN ? 1 : inverse);                            \
  }
EACH_SHORT_WIDTH(FAST_LENGTHS, float)

#define THROUGH_FLOAT(T, N)                                                                     \
  BUILTIN T dot(T##N a, T##N b) { return dot(CAST(float, N, a), CAST(float, N, b)); }           \
  BUILTIN T length(T##N p) { return length(CAST(float, N, p)); }                                \
  BUILTIN T distance(T##N a, T##N b) { return distance(CAST(float, N, a), CAST(float, N, b)); } \
  BUILTIN T##N normalize(T##N p) { return CAST(T, N, normalize(CAST(float, N, p))); }
EACH_SHORT_WIDTH(THROUGH_FLOAT, half)

BUILTIN half3 cross(half3 a, half3 b) { return CAST(half, 3, cross(CAST(float, 3, a), CAST(float, 3, b))); }
BUILTIN half4 cross(half4 a, half4 b) { return (half4)(cross(a.xyz, b.xyz), 0); }
