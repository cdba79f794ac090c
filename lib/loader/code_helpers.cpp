// The table of helpers. They come from the C library and from the compiler's own runtime library.
#include "lib/loader/code_helpers.h"

// clang-format off
#ifdef __x86_64__
#define WEFT_HALF_HELPERS(X) X(__extendhfsf2) X(__extendhfdf2) X(__truncsfhf2) X(__truncdfhf2)
#else
#define WEFT_HALF_HELPERS(X)
#endif
#define WEFT_BOTH_PRECISIONS(X, name) X(name) X(name##f)
#define WEFT_HELPERS(X)                                                                                          \
  X(memcpy) X(memmove) X(memset) X(memcmp) X(bcmp)                                                               \
  WEFT_BOTH_PRECISIONS(X, fma) WEFT_BOTH_PRECISIONS(X, floor) WEFT_BOTH_PRECISIONS(X, ceil)                      \
  WEFT_BOTH_PRECISIONS(X, trunc) WEFT_BOTH_PRECISIONS(X, rint) WEFT_BOTH_PRECISIONS(X, nearbyint)                \
  WEFT_BOTH_PRECISIONS(X, round) WEFT_BOTH_PRECISIONS(X, roundeven) WEFT_BOTH_PRECISIONS(X, sqrt)                \
  WEFT_BOTH_PRECISIONS(X, fmod) WEFT_BOTH_PRECISIONS(X, fmin) WEFT_BOTH_PRECISIONS(X, fmax)                      \
  WEFT_BOTH_PRECISIONS(X, ldexp) WEFT_BOTH_PRECISIONS(X, frexp)                                                  \
  WEFT_HALF_HELPERS(X) X(__powisf2) X(__powidf2) X(__divti3) X(__udivti3) X(__modti3) X(__umodti3)
// clang-format on

// Only the addresses matter, so each is declared by its symbol, without its type.
#define WEFT_DECLARE(name) extern "C" void weft_helper_##name() __asm__(#name);
WEFT_HELPERS(WEFT_DECLARE)

namespace weft::loader {

const void* code_helper(std::string_view name) {
  struct Helper {
    const char* name;
    void (*address)();
  };
#define WEFT_ENTRY(name) {#name, weft_helper_##name},
  static constexpr Helper kHelpers[] = {WEFT_HELPERS(WEFT_ENTRY)};
  for (const Helper& helper : kHelpers) {
    if (name == helper.name) return reinterpret_cast<const void*>(helper.address);
  }
  return nullptr;
}

}  // namespace weft::loader
