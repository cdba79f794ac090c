// The math functions on double.
#define real double
#define BY_PRECISION(for_float, for_double) (for_double)

#include "kernel-lib/math/functions.h"
