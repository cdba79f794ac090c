// The integer functions, but for those that count or move bits.
#include "kernel-lib/scalar_types.h"

#define ABS_SIGNED(T, N) \
  BUILTIN UNSIGNED(T, N) abs(T##N x) { return TO_UNSIGNED(T, N, __builtin_elementwise_abs(x)); }
#define ABS_UNSIGNED(T, N) \
  BUILTIN T##N abs(T##N x) { return x; }
EACH_SIGNED(EACH_WIDTH, ABS_SIGNED)
EACH_UNSIGNED(EACH_WIDTH, ABS_UNSIGNED)

#define FOR_ALL(T, N)                                                                                \
  BUILTIN T##N min(T##N x, T##N y) { return INTEGER_MIN(x, y); }                                     \
  BUILTIN T##N max(T##N x, T##N y) { return INTEGER_MAX(x, y); }                                     \
  BUILTIN T##N clamp(T##N x, T##N low, T##N high) { return INTEGER_MIN(INTEGER_MAX(x, low), high); } \
  BUILTIN UNSIGNED(T, N) abs_diff(T##N x, T##N y) {                                                  \
    return TO_UNSIGNED(T, N, INTEGER_MAX(x, y)) - TO_UNSIGNED(T, N, INTEGER_MIN(x, y));              \
  }                                                                                                  \
  BUILTIN T##N add_sat(T##N x, T##N y) { return __builtin_elementwise_add_sat(x, y); }               \
  BUILTIN T##N sub_sat(T##N x, T##N y) { return __builtin_elementwise_sub_sat(x, y); }               \
  BUILTIN T##N hadd(T##N x, T##N y) { return (x & y) + ((x ^ y) >> 1); }                             \
  BUILTIN T##N rhadd(T##N x, T##N y) { return (x | y) - ((x ^ y) >> 1); }
EACH_INTEGER(EACH_WIDTH, FOR_ALL)
EACH_INTEGER(EACH_VECTOR_WIDTH, SCALAR_BOUNDS)

// `Wide` has twice the bits of `T`, so it holds any product plus any addend.
#define THROUGH_WIDE(T, Wide, N)                                                                             \
  BUILTIN T##N mul_hi(T##N x, T##N y) { return CAST(T, N, CAST(Wide, N, x) * CAST(Wide, N, y) >> BITS(T)); } \
  BUILTIN T##N mad_sat(T##N x, T##N y, T##N z) {                                                             \
    const Wide##N exact = CAST(Wide, N, x) * CAST(Wide, N, y) + CAST(Wide, N, z);                            \
    return CAST(T, N, clamp(exact, (Wide##N)LEAST(T), (Wide##N)GREATEST(T)));                                \
  }                                                                                                          \
  BUILTIN Wide##N upsample(T##N high, UNSIGNED(T, N) low) {                                                  \
    return CAST(Wide, N, high) << BITS(T) | CAST(Wide, N, low);                                              \
  }
EACH_WIDTH(THROUGH_WIDE, char, short)
EACH_WIDTH(THROUGH_WIDE, uchar, ushort)
EACH_WIDTH(THROUGH_WIDE, short, int)
EACH_WIDTH(THROUGH_WIDE, ushort, uint)
EACH_WIDTH(THROUGH_WIDE, int, long)
EACH_WIDTH(THROUGH_WIDE, uint, ulong)

// Vector units multiply 32 bits by 32, so a 128-bit product is put together from four such.
#define FOR_LONG(N)                                                                                   \
  BUILTIN ulong##N mul_hi(ulong##N x, ulong##N y) {                                                   \
    const ulong##N x0 = x & UINT_MAX, x1 = x >> 32, y0 = y & UINT_MAX, y1 = y >> 32;                  \
    const ulong##N first = x1 * y0 + (x0 * y0 >> 32);                                                 \
    const ulong##N second = x0 * y1 + (first & UINT_MAX);                                             \
    return x1 * y1 + (first >> 32) + (second >> 32);                                                  \
  }                                                                                                   \
  BUILTIN long##N mul_hi(long##N x, long##N y) {                                                      \
    const ulong##N high = mul_hi(as_ulong##N(x), as_ulong##N(y));                                     \
    return as_long##N(high - as_ulong##N(x >> 63 & y) - as_ulong##N(y >> 63 & x));                    \
  }                                                                                                   \
  BUILTIN ulong##N mad_sat(ulong##N x, ulong##N y, ulong##N z) {                                      \
    return mul_hi(x, y) != 0 ? (ulong##N)ULONG_MAX : add_sat(x * y, z);                               \
  }                                                                                                   \
  BUILTIN long##N mad_sat(long##N x, long##N y, long##N z) {                                          \
    const ulong##N low = as_ulong##N(x) * as_ulong##N(y) + as_ulong##N(z);                            \
    const long##N high = mul_hi(x, y) + (z >> 63) + (low < as_ulong##N(z) ? (long##N)1 : (long##N)0); \
    return high == as_long##N(low) >> 63 ? as_long##N(low) : high >> 63 ^ LONG_MAX;                   \
  }
EACH_WIDTH(FOR_LONG)

#define MAD_HI(T, N)                                                                    \
  BUILTIN T##N mad_hi(T##N x, T##N y, T##N z) {                                         \
    return FROM_UNSIGNED(T, N, TO_UNSIGNED(T, N, mul_hi(x, y)) + TO_UNSIGNED(T, N, z)); \
  }
EACH_INTEGER(EACH_WIDTH, MAD_HI)

// The product of two 24-bit values may pass 32 bits, and then it wraps.
#define FAST_MULTIPLY(T, N)                                                                                       \
  BUILTIN T##N mad24(T##N x, T##N y, T##N z) { return as_##T##N(as_uint##N(x) * as_uint##N(y) + as_uint##N(z)); } \
  BUILTIN T##N mul24(T##N x, T##N y) { return mad24(x, y, (T##N)0); }
EACH_WIDTH(FAST_MULTIPLY, int)
EACH_WIDTH(FAST_MULTIPLY, uint)

// cl_khr_integer_dot_product. Four products of bytes cannot overflow `R`.
#define DOT_PRODUCT(R, A, B, signs)                                                                        \
  BUILTIN R dot(A##4 a, B##4 b) {                                                                          \
    const R##4 products = CAST(R, 4, a) * CAST(R, 4, b);                                                   \
    return products.x + products.y + products.z + products.w;                                              \
  }                                                                                                        \
  BUILTIN R dot_acc_sat(A##4 a, B##4 b, R sum) { return add_sat(dot(a, b), sum); }                         \
  BUILTIN R dot_4x8packed_##signs##_##R(uint a, uint b) {                                                  \
    return BYTE(A, a, 0) * BYTE(B, b, 0) + BYTE(A, a, 1) * BYTE(B, b, 1) + BYTE(A, a, 2) * BYTE(B, b, 2) + \
           BYTE(A, a, 3) * BYTE(B, b, 3);                                                                  \
  }                                                                                                        \
  BUILTIN R dot_acc_sat_4x8packed_##signs##_##R(uint a, uint b, R sum) {                                   \
    return add_sat(dot_4x8packed_##signs##_##R(a, b), sum);                                                \
  }
// Shifts keep each work-item's bytes in its own 32-bit lane.
#define BYTE(T, word, index) (T)(word >> 8 * index)
DOT_PRODUCT(uint, uchar, uchar, uu)
DOT_PRODUCT(int, char, char, ss)
DOT_PRODUCT(int, uchar, char, us)
DOT_PRODUCT(int, char, uchar, su)
