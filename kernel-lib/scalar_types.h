// Facts about the scalar types, and the operations that are written alike for all of them.
#pragma once

#include "kernel-lib/builtin.h"

#define IS_SIGNED(T) ((T)(-1) < (T)0)
#define GREATEST(T) ((T)(ULONG_MAX >> (64 - BITS(T) + IS_SIGNED(T))))
#define LEAST(T) ((T)~GREATEST(T))

/// The bits of precision of a floating-point type.
#define DIGITS(T) (BITS(T) == 16 ? HALF_MANT_DIG : BITS(T) == 32 ? FLT_MANT_DIG : DBL_MANT_DIG)

/// The floating-point type that arithmetic on `T` is done in: CPUs can only convert halves.
#define COMPUTED(T) PASTE(COMPUTED_, T)
#define COMPUTED_half float
#define COMPUTED_float float
#define COMPUTED_double double

/// Reinterprets `x` as unsigned, whose arithmetic wraps, and back.
#define TO_UNSIGNED(T, N, x) AS(UNSIGNED(T, N), x)
#define FROM_UNSIGNED(T, N, x) AS(PASTE(T, N), (UNSIGNED(T, N))(x))

#define INTEGER_MIN __builtin_elementwise_min
#define INTEGER_MAX __builtin_elementwise_max
#define FLOAT_MIN __builtin_elementwise_minnum
#define FLOAT_MAX __builtin_elementwise_maxnum
#define FLOAT_ABS __builtin_elementwise_abs

/// A vector that is only as aligned as its components.
#define UNALIGNED(T, N) PASTE(PASTE(unaligned_, T), N)
#define DECLARE_UNALIGNED(T, N) typedef T##N __attribute__((aligned(sizeof(T)))) UNALIGNED(T, N);
EACH_TYPE(EACH_POWER_WIDTH, DECLARE_UNALIGNED)

/// The overloads of min, max and clamp whose bounds are scalars.
#define SCALAR_BOUNDS(T, N)                                 \
  BUILTIN T##N min(T##N x, T y) { return min(x, (T##N)y); } \
  BUILTIN T##N max(T##N x, T y) { return max(x, (T##N)y); } \
  BUILTIN T##N clamp(T##N x, T low, T high) { return clamp(x, (T##N)low, (T##N)high); }
