// Makes the vector and pointer overloads of a math function from its scalar form.
#pragma once

#include "kernel-lib/builtin.h"

/// A helper that is always inlined.
#define INLINE HELPER __attribute__((always_inline))

/// A function that is too large to copy to each caller. It is vectorized once.
#define OUTLINED __attribute__((noinline, const))

#define UNLIKELY(condition) __builtin_expect((condition), 0)

/// Calls `M(..., narrow, N)` for the widths up to 4, and `M(..., wide, N)` for 8 and 16.
#define EACH_CALLEE(M, narrow, wide, ...) \
  M(__VA_ARGS__, narrow, 2)               \
  M(__VA_ARGS__, narrow, 3) M(__VA_ARGS__, narrow, 4) M(__VA_ARGS__, wide, 8) M(__VA_ARGS__, wide, 16)

#define UNARY_VECTOR(name, T, callee, N) \
  BUILTIN PASTE(T, N) name(PASTE(T, N) a) { return (PASTE(T, N))(COMPONENTS(N, CALL_1, callee)); }

/// The vector overloads of a function whose scalar form is inlined. The widest share one copy, to compile quickly.
#define INLINED_VECTORS(name, T)                                    \
  HELPER OUTLINED T PASTE(name, _outlined)(T x) { return name(x); } \
  EACH_CALLEE(UNARY_VECTOR, name, PASTE(name, _outlined), name, T)

// A function with two results is written as `both`, which returns them as a vector of two. The second becomes an `S`.
#define SPLIT_RESULTS(component, both, CALL) \
  (results = CALL(component, both), first.component = results.x, second.component = results.y)

#define TWO_RESULTS_VECTOR(name, T, S, PARAMETERS, CALL, both, N)                \
  BUILTIN PASTE(T, N) name(PARAMETERS(PASTE(T, N)), private PASTE(S, N) * out) { \
    PASTE(T, 2) results;                                                         \
    PASTE(T, N) first;                                                           \
    PASTE(S, N) second;                                                          \
    COMPONENTS(N, SPLIT_RESULTS, both, CALL);                                    \
    *out = second;                                                               \
    return first;                                                                \
  }

#define THROUGH_PRIVATE(name, T, S, PARAMETERS, space, N)                        \
  BUILTIN PASTE(T, N) name(PARAMETERS(PASTE(T, N)), space PASTE(S, N) * out) {   \
    PASTE(S, N) second;                                                          \
    const PASTE(T, N) first = name(PARAMETERS(), (private PASTE(S, N)*)&second); \
    *out = second;                                                               \
    return first;                                                                \
  }

/// The overloads for the other address spaces, given those for private memory.
#define OTHER_SPACES(name, T, S, PARAMETERS)                  \
  EACH_WIDTH(THROUGH_PRIVATE, name, T, S, PARAMETERS, global) \
  EACH_WIDTH(THROUGH_PRIVATE, name, T, S, PARAMETERS, local)  \
  EACH_WIDTH(THROUGH_PRIVATE, name, T, S, PARAMETERS, generic)

// With a type these declare parameters, and without one they pass them on.
#define PARAMETERS_1(T) T a
#define PARAMETERS_2(T) T a, T b

/// Every overload of a function with `arity` arguments and two results. The widest vectors call `wide_both`.
#define TWO_RESULTS(name, T, S, arity, both, wide_both)                                          \
  BUILTIN T name(PARAMETERS_##arity(T), private S* out) {                                        \
    const PASTE(T, 2) results = both(PARAMETERS_##arity());                                      \
    *out = results.y;                                                                            \
    return results.x;                                                                            \
  }                                                                                              \
  EACH_CALLEE(TWO_RESULTS_VECTOR, both, wide_both, name, T, S, PARAMETERS_##arity, CALL_##arity) \
  OTHER_SPACES(name, T, S, PARAMETERS_##arity)

#define LDEXP_BY_SCALAR(T, N) \
  BUILTIN PASTE(T, N) ldexp(PASTE(T, N) x, int n) { return ldexp(x, (int##N)n); }
