// The common functions of floating-point values.
#include "kernel-lib/scalar_types.h"

#pragma OPENCL FP_CONTRACT ON

#define WIDEN(T, N, x) CAST(COMPUTED(T), N, x)

#define COMMON(T, N)                                                                                 \
  BUILTIN T##N min(T##N x, T##N y) { return y < x ? y : x; }                                         \
  BUILTIN T##N max(T##N x, T##N y) { return x < y ? y : x; }                                         \
  BUILTIN T##N clamp(T##N x, T##N low, T##N high) { return FLOAT_MIN(FLOAT_MAX(x, low), high); }     \
  BUILTIN T##N degrees(T##N x) { return CAST(T, N, WIDEN(T, N, x) * (COMPUTED(T))(180 / M_PI)); }    \
  BUILTIN T##N radians(T##N x) { return CAST(T, N, WIDEN(T, N, x) * (COMPUTED(T))(M_PI / 180)); }    \
  BUILTIN T##N mix(T##N x, T##N y, T##N a) {                                                         \
    return CAST(T, N, WIDEN(T, N, x) + (WIDEN(T, N, y) - WIDEN(T, N, x)) * WIDEN(T, N, a));          \
  }                                                                                                  \
  BUILTIN T##N step(T##N edge, T##N x) { return x < edge ? (T##N)0 : (T##N)1; }                      \
  BUILTIN T##N smoothstep(T##N from, T##N to, T##N x) {                                              \
    typedef PASTE(COMPUTED(T), N) Wide;                                                              \
    const Wide ratio = (WIDEN(T, N, x) - WIDEN(T, N, from)) / (WIDEN(T, N, to) - WIDEN(T, N, from)); \
    const Wide t = FLOAT_MIN(FLOAT_MAX(ratio, (Wide)0), (Wide)1);                                    \
    return CAST(T, N, t * t * (3 - 2 * t));                                                          \
  }                                                                                                  \
  BUILTIN T##N sign(T##N x) {                                                                        \
    const T##N zero = 0, magnitude = x == zero ? zero : (T##N)1;                                     \
    return x == x ? __builtin_elementwise_copysign(magnitude, x) : zero;                             \
  }
EACH_FLOAT(EACH_WIDTH, COMMON)

#define WITH_SCALARS(T, N)                                             \
  SCALAR_BOUNDS(T, N)                                                  \
  BUILTIN T##N mix(T##N x, T##N y, T a) { return mix(x, y, (T##N)a); } \
  BUILTIN T##N step(T edge, T##N x) { return step((T##N)edge, x); }    \
  BUILTIN T##N smoothstep(T from, T to, T##N x) { return smoothstep((T##N)from, (T##N)to, x); }
EACH_FLOAT(EACH_VECTOR_WIDTH, WITH_SCALARS)
