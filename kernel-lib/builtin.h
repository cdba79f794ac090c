// What every file of the library starts from: how to define a built-in, and how to expand it over types and widths.
#pragma once

#include "kernel-lib/primitives.h"

/// Defines a built-in, or a function that several files share.
#define BUILTIN __attribute__((overloadable))

/// Defines a function that only one file, or the files that include one header, can call.
#define HELPER static inline __attribute__((overloadable))

/// The name of the twin that a program built with relaxed math calls instead of `name`. A twin stands in for the one
/// overload that has its parameters. Calls within the library never go to a twin unless they name it.
#define RELAXED(name) __weft_relaxed_##name

#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define PASTE_EXPANDED(a, b) a##b

// Each list calls `M` once for each of its members, with the member as the last argument, so lists compose:
// `EACH_FLOAT(EACH_WIDTH, M, name)` calls `M(name, T, N)`. A scalar's width is empty, so `T##N` names the type.
// clang-format off
#define EACH_POWER_WIDTH(M, ...) \
  M(__VA_ARGS__ __VA_OPT__(,) 2) M(__VA_ARGS__ __VA_OPT__(,) 4) M(__VA_ARGS__ __VA_OPT__(,) 8) \
  M(__VA_ARGS__ __VA_OPT__(,) 16)
#define EACH_VECTOR_WIDTH(M, ...) EACH_POWER_WIDTH(M, __VA_ARGS__) M(__VA_ARGS__ __VA_OPT__(,) 3)
#define EACH_WIDTH(M, ...) M(__VA_ARGS__ __VA_OPT__(,)) EACH_VECTOR_WIDTH(M, __VA_ARGS__)

#define EACH_SIGNED(M, ...) \
  M(__VA_ARGS__ __VA_OPT__(,) char) M(__VA_ARGS__ __VA_OPT__(,) short) M(__VA_ARGS__ __VA_OPT__(,) int) \
  M(__VA_ARGS__ __VA_OPT__(,) long)
#define EACH_UNSIGNED(M, ...) \
  M(__VA_ARGS__ __VA_OPT__(,) uchar) M(__VA_ARGS__ __VA_OPT__(,) ushort) M(__VA_ARGS__ __VA_OPT__(,) uint) \
  M(__VA_ARGS__ __VA_OPT__(,) ulong)
#define EACH_FLOAT(M, ...) \
  M(__VA_ARGS__ __VA_OPT__(,) half) M(__VA_ARGS__ __VA_OPT__(,) float) M(__VA_ARGS__ __VA_OPT__(,) double)
#define EACH_INTEGER(M, ...) EACH_SIGNED(M, __VA_ARGS__) EACH_UNSIGNED(M, __VA_ARGS__)
#define EACH_TYPE(M, ...) EACH_INTEGER(M, __VA_ARGS__) EACH_FLOAT(M, __VA_ARGS__)

// Programs with the generic address space call that overload of a built-in, and the others call a named one.
#define EACH_WRITABLE_SPACE(M, ...) \
  M(__VA_ARGS__ __VA_OPT__(,) global) M(__VA_ARGS__ __VA_OPT__(,) local) M(__VA_ARGS__ __VA_OPT__(,) private) \
  M(__VA_ARGS__ __VA_OPT__(,) generic)
#define EACH_SPACE(M, ...) EACH_WRITABLE_SPACE(M, __VA_ARGS__) M(__VA_ARGS__ __VA_OPT__(,) constant)
// clang-format on

// Each scalar type's signed and unsigned integers of the same size, and its size in bits.
#define TRAITS_char char, uchar, 8
#define TRAITS_uchar char, uchar, 8
#define TRAITS_short short, ushort, 16
#define TRAITS_ushort short, ushort, 16
#define TRAITS_half short, ushort, 16
#define TRAITS_int int, uint, 32
#define TRAITS_uint int, uint, 32
#define TRAITS_float int, uint, 32
#define TRAITS_long long, ulong, 64
#define TRAITS_ulong long, ulong, 64
#define TRAITS_double long, ulong, 64
#define TRAIT(pick, traits) pick(traits)
#define PICK_SIGNED(s, u, bits) s
#define PICK_UNSIGNED(s, u, bits) u
#define PICK_BITS(s, u, bits) bits

#define SIGNED(T, N) PASTE(TRAIT(PICK_SIGNED, PASTE(TRAITS_, T)), N)
#define UNSIGNED(T, N) PASTE(TRAIT(PICK_UNSIGNED, PASTE(TRAITS_, T)), N)
#define BITS(T) TRAIT(PICK_BITS, PASTE(TRAITS_, T))

/// `scalar` if the width is empty, else `vector`.
#define BY_WIDTH(N, scalar, vector) PASTE(BY_WIDTH_, IS_VECTOR(N))(scalar, vector)
#define IS_VECTOR(...) __VA_OPT__(VECTOR)
#define BY_WIDTH_(scalar, vector) scalar
#define BY_WIDTH_VECTOR(scalar, vector) vector

/// The bits of `x` as another type.
#define AS(Type, x) __builtin_astype((x), Type)

/// C's cast of each component of `x`, which has the width `N`, to the scalar type `T`.
#define CAST(T, N, x) BY_WIDTH(N, ((T)(x)), __builtin_convertvector((x), PASTE(T, N)))

/// `F(s0, ...), F(s1, ...)` and so on, for the components of a vector.
#define COMPONENTS(N, F, ...) PASTE(COMPONENTS_, N)(F, __VA_ARGS__)
#define COMPONENTS_2(F, ...) F(s0, __VA_ARGS__), F(s1, __VA_ARGS__)
#define COMPONENTS_3(F, ...) COMPONENTS_2(F, __VA_ARGS__), F(s2, __VA_ARGS__)
#define COMPONENTS_4(F, ...) COMPONENTS_3(F, __VA_ARGS__), F(s3, __VA_ARGS__)
#define COMPONENTS_8(F, ...) \
  COMPONENTS_4(F, __VA_ARGS__), F(s4, __VA_ARGS__), F(s5, __VA_ARGS__), F(s6, __VA_ARGS__), F(s7, __VA_ARGS__)
#define COMPONENTS_16(F, ...)                                                                                   \
  COMPONENTS_8(F, __VA_ARGS__), F(s8, __VA_ARGS__), F(s9, __VA_ARGS__), F(sa, __VA_ARGS__), F(sb, __VA_ARGS__), \
      F(sc, __VA_ARGS__), F(sd, __VA_ARGS__), F(se, __VA_ARGS__), F(sf, __VA_ARGS__)

// A vector overload that calls the scalar one for each component. `R` is the result's scalar type, and `A`, `B` and `C`
// are the parameters': `EACH_VECTOR_WIDTH(BY_COMPONENT_2, ldexp, float, float, int)`.
#define BY_COMPONENT_1(name, R, A, N) \
  BUILTIN PASTE(R, N) name(PASTE(A, N) a) { return (PASTE(R, N))(COMPONENTS(N, CALL_1, name)); }
#define BY_COMPONENT_2(name, R, A, B, N) \
  BUILTIN PASTE(R, N) name(PASTE(A, N) a, PASTE(B, N) b) { return (PASTE(R, N))(COMPONENTS(N, CALL_2, name)); }
#define BY_COMPONENT_3(name, R, A, B, C, N)                               \
  BUILTIN PASTE(R, N) name(PASTE(A, N) a, PASTE(B, N) b, PASTE(C, N) c) { \
    return (PASTE(R, N))(COMPONENTS(N, CALL_3, name));                    \
  }
#define CALL_1(component, name) name(a.component)
#define CALL_2(component, name) name(a.component, b.component)
#define CALL_3(component, name) name(a.component, b.component, c.component)
