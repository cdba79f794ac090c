// The atomic functions of OpenCL C 1.x, which order nothing else: `atomic_*` for 32 bits, and `atom_*` for 32 and 64.
#include "kernel-lib/builtin.h"

// `volatile` is cast away since it would forbid the compiler to merge the updates of several work-items.
#define UPDATE(name, operation, Space, T) \
  BUILTIN T name(volatile Space T* p, T value) { return operation((Space T*)p, value, __ATOMIC_RELAXED); }

#define LEGACY(prefix, Space, T)                                                                           \
  UPDATE(prefix##_add, __atomic_fetch_add, Space, T)                                                       \
  UPDATE(prefix##_sub, __atomic_fetch_sub, Space, T)                                                       \
  UPDATE(prefix##_min, __atomic_fetch_min, Space, T)                                                       \
  UPDATE(prefix##_max, __atomic_fetch_max, Space, T)                                                       \
  UPDATE(prefix##_and, __atomic_fetch_and, Space, T)                                                       \
  UPDATE(prefix##_or, __atomic_fetch_or, Space, T)                                                         \
  UPDATE(prefix##_xor, __atomic_fetch_xor, Space, T)                                                       \
  UPDATE(prefix##_xchg, __atomic_exchange_n, Space, T)                                                     \
  BUILTIN T prefix##_inc(volatile Space T* p) { return prefix##_add(p, (T)1); }                            \
  BUILTIN T prefix##_dec(volatile Space T* p) { return prefix##_sub(p, (T)1); }                            \
  BUILTIN T prefix##_cmpxchg(volatile Space T* p, T expected, T value) {                                   \
    __atomic_compare_exchange_n((Space T*)p, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                                       \
  }

#define IN_SPACE(Space)                                                  \
  LEGACY(atomic, Space, int)                                             \
  LEGACY(atomic, Space, uint)                                            \
  LEGACY(atom, Space, int)                                               \
  LEGACY(atom, Space, uint)                                              \
  LEGACY(atom, Space, long)                                              \
  LEGACY(atom, Space, ulong)                                             \
  BUILTIN float atomic_xchg(volatile Space float* p, float value) {      \
    return as_float(atomic_xchg((volatile Space int*)p, as_int(value))); \
  }
IN_SPACE(global)
IN_SPACE(local)
IN_SPACE(generic)  // For C++ for OpenCL.
