// Conversions from one integer type to another.
#include "kernel-lib/convert/convert.h"

// The range that both types can hold, in the source's type.
#define LOW(D, S) (S)((long)LEAST(D) > (long)LEAST(S) ? (long)LEAST(D) : (long)LEAST(S))
#define HIGH(D, S) (S)((ulong)GREATEST(D) < (ulong)GREATEST(S) ? (ulong)GREATEST(D) : (ulong)GREATEST(S))

#define BETWEEN(D, S, N)                                                                                           \
  CONVERSION(, D, S, N) { return CAST(D, N, x); }                                                                  \
  CONVERSION(_sat, D, S, N) { return CAST(D, N, INTEGER_MIN(INTEGER_MAX(x, (S##N)LOW(D, S)), (S##N)HIGH(D, S))); } \
  EXACT(, D, S, N)                                                                                                 \
  EXACT(_sat, D, S, N)

EACH_INTEGER(EACH_WIDTH, BETWEEN, char)
EACH_INTEGER(EACH_WIDTH, BETWEEN, uchar)
EACH_INTEGER(EACH_WIDTH, BETWEEN, short)
EACH_INTEGER(EACH_WIDTH, BETWEEN, ushort)
EACH_INTEGER(EACH_WIDTH, BETWEEN, int)
EACH_INTEGER(EACH_WIDTH, BETWEEN, uint)
EACH_INTEGER(EACH_WIDTH, BETWEEN, long)
EACH_INTEGER(EACH_WIDTH, BETWEEN, ulong)
