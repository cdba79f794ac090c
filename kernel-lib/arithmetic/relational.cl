// The relational functions. As with C's operators, truth is 1 for scalars and -1 for the components of vectors.
#include "kernel-lib/scalar_types.h"

#define TRUTH(T, N) BY_WIDTH(N, int, SIGNED(T, N))
#define LEAST_NORMAL(T) (T)(BITS(T) == 16 ? HALF_MIN : BITS(T) == 32 ? FLT_MIN : DBL_MIN)

#define COMPARE(name, test, T, N) \
  BUILTIN TRUTH(T, N) name(T##N x, T##N y) { return test; }
#define CLASSIFY(name, test, T, N) \
  BUILTIN TRUTH(T, N) name(T##N x) { return test; }

#define FLOAT_TESTS(T, N)                                                   \
  COMPARE(isequal, x == y, T, N)                                            \
  COMPARE(isnotequal, x != y, T, N)                                         \
  COMPARE(isgreater, x > y, T, N)                                           \
  COMPARE(isgreaterequal, x >= y, T, N)                                     \
  COMPARE(isless, x < y, T, N)                                              \
  COMPARE(islessequal, x <= y, T, N)                                        \
  COMPARE(islessgreater, (x < y) | (x > y), T, N)                           \
  COMPARE(isordered, (x == x) & (y == y), T, N)                             \
  COMPARE(isunordered, (x != x) | (y != y), T, N)                           \
  CLASSIFY(isnan, x != x, T, N)                                             \
  CLASSIFY(isinf, FLOAT_ABS(x) == (T)INFINITY, T, N)                        \
  CLASSIFY(isfinite, FLOAT_ABS(x) < (T)INFINITY, T, N)                      \
  CLASSIFY(isnormal, isfinite(x) & (FLOAT_ABS(x) >= LEAST_NORMAL(T)), T, N) \
  CLASSIFY(signbit, AS(SIGNED(T, N), x) < (SIGNED(T, N))0, T, N)
EACH_FLOAT(EACH_WIDTH, FLOAT_TESTS)

#define FOLD_HALVES(name, op, T, N) \
  BUILTIN int name(T##N x) { return name((__typeof__(x.lo))(x.lo op x.hi)); }
#define SIGN_BITS(name, op, T)                                         \
  BUILTIN int name(T x) { return x < 0; }                              \
  BUILTIN int name(T##3 x) { return name((T)(x.s0 op x.s1 op x.s2)); } \
  EACH_POWER_WIDTH(FOLD_HALVES, name, op, T)
EACH_SIGNED(SIGN_BITS, any, |)
EACH_SIGNED(SIGN_BITS, all, &)

#define SELECTIONS(T, N)                                                                        \
  BUILTIN T##N select(T##N a, T##N b, SIGNED(T, N) c) { return c ? b : a; }                     \
  BUILTIN T##N select(T##N a, T##N b, UNSIGNED(T, N) c) { return AS(SIGNED(T, N), c) ? b : a; } \
  BUILTIN T##N bitselect(T##N a, T##N b, T##N c) {                                              \
    const UNSIGNED(T, N) mask = TO_UNSIGNED(T, N, c);                                           \
    return FROM_UNSIGNED(T, N, (TO_UNSIGNED(T, N, a) & ~mask) | (TO_UNSIGNED(T, N, b) & mask)); \
  }
EACH_TYPE(EACH_WIDTH, SELECTIONS)
