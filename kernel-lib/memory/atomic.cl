// The C11 atomic functions, with those of cl_ext_float_atomics.
//
// The CPU keeps all memory coherent, so every scope is served by the widest. An order that is not relaxed is served by
// sequential consistency, which costs more than the weaker orders only in a store.
#include "kernel-lib/builtin.h"

#define ATOMIC(Space, T) volatile Space atomic_##T*

/// The object's bits. `volatile` is cast away since it would forbid merging the updates of several work-items.
#define BITS_AT(Space, T) ((Space UNSIGNED(T, )*)object)

#define IN_ORDER(operation, ...) \
  (order == memory_order_relaxed ? operation(__VA_ARGS__, __ATOMIC_RELAXED) : operation(__VA_ARGS__, __ATOMIC_SEQ_CST))

#define UNWRAP(...) __VA_ARGS__

/// Given `name_explicit` with an order, defines the forms with a scope as well and with neither.
#define OTHER_FORMS(Result, name, parameters, arguments)                                      \
  BUILTIN Result name##_explicit(UNWRAP parameters, memory_order order, memory_scope scope) { \
    return name##_explicit(UNWRAP arguments, order);                                          \
  }                                                                                           \
  BUILTIN Result name parameters { return name##_explicit(UNWRAP arguments, memory_order_seq_cst); }

#define ACCESS(Space, T)                                                                                     \
  BUILTIN void atomic_init(ATOMIC(Space, T) object, T value) { *(Space T*)object = value; }                  \
  BUILTIN T atomic_load_explicit(ATOMIC(Space, T) object, memory_order order) {                              \
    return AS(T, (UNSIGNED(T, ))IN_ORDER(__atomic_load_n, BITS_AT(Space, T)));                               \
  }                                                                                                          \
  OTHER_FORMS(T, atomic_load, (ATOMIC(Space, T) object), (object))                                           \
  HELPER void store(ATOMIC(Space, T) object, T value, memory_order order) {                                  \
    if (order == memory_order_release) {                                                                     \
      __atomic_store_n(BITS_AT(Space, T), AS(UNSIGNED(T, ), value), __ATOMIC_RELEASE);                       \
    } else {                                                                                                 \
      IN_ORDER(__atomic_store_n, BITS_AT(Space, T), AS(UNSIGNED(T, ), value));                               \
    }                                                                                                        \
  }                                                                                                          \
  BUILTIN void atomic_store_explicit(ATOMIC(Space, T) object, T value, memory_order order) {                 \
    store(object, value, order);                                                                             \
  }                                                                                                          \
  OTHER_FORMS(void, atomic_store, (ATOMIC(Space, T) object, T value), (object, value))                       \
  BUILTIN T atomic_exchange_explicit(ATOMIC(Space, T) object, T value, memory_order order) {                 \
    return AS(T, (UNSIGNED(T, ))IN_ORDER(__atomic_exchange_n, BITS_AT(Space, T), AS(UNSIGNED(T, ), value))); \
  }                                                                                                          \
  OTHER_FORMS(T, atomic_exchange, (ATOMIC(Space, T) object, T value), (object, value))

#define FETCH(operation, Space, T, Operand)                                                                     \
  BUILTIN T atomic_fetch_##operation##_explicit(ATOMIC(Space, T) object, Operand operand, memory_order order) { \
    return IN_ORDER(__atomic_fetch_##operation, (Space T*)object, (T)operand);                                  \
  }                                                                                                             \
  OTHER_FORMS(T, atomic_fetch_##operation, (ATOMIC(Space, T) object, Operand operand), (object, operand))

#define ARITHMETIC(Space, T) \
  ACCESS(Space, T) FETCH(add, Space, T, T) FETCH(sub, Space, T, T) FETCH(min, Space, T, T) FETCH(max, Space, T, T)
#define INTEGER(Space, T) ARITHMETIC(Space, T) FETCH(and, Space, T, T) FETCH(or, Space, T, T) FETCH(xor, Space, T, T)

#define EXCHANGE_BITS(bits, found, desired, order) \
  __atomic_compare_exchange_n(bits, found, desired, false, order, order)

// Neither form fails spuriously.
#define COMPARE_EXCHANGE(name, Space, From, T)                                                           \
  BUILTIN bool name##_explicit(ATOMIC(Space, T) object, From T* expected, T desired, memory_order order, \
                               memory_order failure) {                                                   \
    UNSIGNED(T, ) found = AS(UNSIGNED(T, ), *expected);                                                  \
    if (IN_ORDER(EXCHANGE_BITS, BITS_AT(Space, T), &found, AS(UNSIGNED(T, ), desired))) return true;     \
    *expected = AS(T, found);                                                                            \
    return false;                                                                                        \
  }                                                                                                      \
  BUILTIN bool name##_explicit(ATOMIC(Space, T) object, From T* expected, T desired, memory_order order, \
                               memory_order failure, memory_scope scope) {                               \
    return name##_explicit(object, expected, desired, order, failure);                                   \
  }                                                                                                      \
  BUILTIN bool name(ATOMIC(Space, T) object, From T* expected, T desired) {                              \
    return name##_explicit(object, expected, desired, memory_order_seq_cst, memory_order_seq_cst);       \
  }

#define COMPARE_EXCHANGES_OF(Space, From, T)                       \
  COMPARE_EXCHANGE(atomic_compare_exchange_strong, Space, From, T) \
  COMPARE_EXCHANGE(atomic_compare_exchange_weak, Space, From, T)
#define COMPARE_EXCHANGES(Space, From)     \
  COMPARE_EXCHANGES_OF(Space, From, int)   \
  COMPARE_EXCHANGES_OF(Space, From, uint)  \
  COMPARE_EXCHANGES_OF(Space, From, long)  \
  COMPARE_EXCHANGES_OF(Space, From, ulong) \
  COMPARE_EXCHANGES_OF(Space, From, float) \
  COMPARE_EXCHANGES_OF(Space, From, double)

#define FLAG(Space)                                                                                \
  BUILTIN bool atomic_flag_test_and_set_explicit(ATOMIC(Space, flag) object, memory_order order) { \
    return atomic_exchange_explicit(object, 1, order);                                             \
  }                                                                                                \
  OTHER_FORMS(bool, atomic_flag_test_and_set, (ATOMIC(Space, flag) object), (object))              \
  BUILTIN void atomic_flag_clear_explicit(ATOMIC(Space, flag) object, memory_order order) {        \
    atomic_store_explicit(object, 0, order);                                                       \
  }                                                                                                \
  OTHER_FORMS(void, atomic_flag_clear, (ATOMIC(Space, flag) object), (object))

// The last two add a ptrdiff_t to an atomic_uintptr_t.
#define IN_SPACE(Space)          \
  INTEGER(Space, int)            \
  INTEGER(Space, uint)           \
  INTEGER(Space, long)           \
  INTEGER(Space, ulong)          \
  EACH_FLOAT(ARITHMETIC, Space)  \
  FLAG(Space)                    \
  FETCH(add, Space, ulong, long) \
  FETCH(sub, Space, ulong, long)
IN_SPACE(global)
IN_SPACE(local)
IN_SPACE(generic)

#define IN_NAMED_SPACE(Space) \
  COMPARE_EXCHANGES(Space, global) COMPARE_EXCHANGES(Space, local) COMPARE_EXCHANGES(Space, private)
IN_NAMED_SPACE(global)
IN_NAMED_SPACE(local)
COMPARE_EXCHANGES(generic, generic)

// Clang's table gives the stored half an atomic type, which shows in the mangled name. These come last, since they
// make a call of `atomic_store` ambiguous.
#define STORE_ATOMIC_HALF(Space, name, order, ...)                                              \
  BUILTIN void name(ATOMIC(Space, half) object, atomic_half value __VA_OPT__(, ) __VA_ARGS__) { \
    store(object, *(private half*)&value, order);                                               \
  }
#define STORES_OF_ATOMIC_HALF(Space)                                         \
  STORE_ATOMIC_HALF(Space, atomic_store, memory_order_seq_cst)               \
  STORE_ATOMIC_HALF(Space, atomic_store_explicit, order, memory_order order) \
  STORE_ATOMIC_HALF(Space, atomic_store_explicit, order, memory_order order, memory_scope scope)
STORES_OF_ATOMIC_HALF(global)
STORES_OF_ATOMIC_HALF(local)
STORES_OF_ATOMIC_HALF(generic)
