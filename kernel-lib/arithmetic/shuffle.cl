// shuffle and shuffle2. With a constant mask, each folds to one permutation.
#include "kernel-lib/builtin.h"

#define PICK(component, vector) vector[mask.component & (vec_step(vector) - 1)]

#define SHUFFLES(M, T, N)                                                                      \
  BUILTIN T##N shuffle(T##M x, UNSIGNED(T, N) mask) { return (T##N)(COMPONENTS(N, PICK, x)); } \
  BUILTIN T##N shuffle2(T##M x, T##M y, UNSIGNED(T, N) mask) {                                 \
    const T##N first = shuffle(x, mask), second = shuffle(y, mask);                            \
    return (mask & (UNSIGNED(T, ))M) == (UNSIGNED(T, ))0 ? first : second;                     \
  }
EACH_TYPE(EACH_POWER_WIDTH, SHUFFLES, 2)
EACH_TYPE(EACH_POWER_WIDTH, SHUFFLES, 4)
EACH_TYPE(EACH_POWER_WIDTH, SHUFFLES, 8)
EACH_TYPE(EACH_POWER_WIDTH, SHUFFLES, 16)
