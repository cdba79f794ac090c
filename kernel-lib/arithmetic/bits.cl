// The integer functions that count or move bits, with those of cl_khr_extended_bit_ops.
#include "kernel-lib/scalar_types.h"

#define COUNT_AND_ROTATE(T, N)                                                      \
  BUILTIN T##N clz(T##N x) { return __builtin_elementwise_clzg(x, (T##N)BITS(T)); } \
  BUILTIN T##N ctz(T##N x) { return __builtin_elementwise_ctzg(x, (T##N)BITS(T)); } \
  BUILTIN T##N popcount(T##N x) { return __builtin_elementwise_popcount(x); }       \
  BUILTIN T##N bit_reverse(T##N x) { return __builtin_elementwise_bitreverse(x); }  \
  BUILTIN T##N rotate(T##N x, T##N count) { return __builtin_elementwise_fshl(x, x, count); }
EACH_INTEGER(EACH_WIDTH, COUNT_AND_ROTATE)

// Moves the field to the top, and then down with the shift of `Result`, which fills with the sign or with zeros.
#define EXTRACT(name, Result, T, N)                                                   \
  BUILTIN Result name(T##N base, uint offset, uint count) {                           \
    const UNSIGNED(T, N) top = TO_UNSIGNED(T, N, base) << (BITS(T) - offset - count); \
    return count == 0 ? (Result)0 : AS(Result, top) >> (BITS(T) - count);             \
  }

#define BIT_FIELDS(T, N)                                                                      \
  EXTRACT(bitfield_extract_signed, SIGNED(T, N), T, N)                                        \
  EXTRACT(bitfield_extract_unsigned, UNSIGNED(T, N), T, N)                                    \
  BUILTIN T##N bitfield_insert(T##N base, T##N insert, uint offset, uint count) {             \
    const T mask = count == 0 ? 0 : GREATEST(UNSIGNED(T, )) >> (BITS(T) - count) << offset;   \
    return base ^ ((base ^ FROM_UNSIGNED(T, N, TO_UNSIGNED(T, N, insert) << offset)) & mask); \
  }
EACH_INTEGER(EACH_WIDTH, BIT_FIELDS)
