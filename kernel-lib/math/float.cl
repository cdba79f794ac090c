// The math functions on float.
#define real float
#define BY_PRECISION(for_float, for_double) (for_float)
#pragma clang diagnostic error "-Wdouble-promotion"

#include "kernel-lib/math/approximate.h"
#include "kernel-lib/math/functions.h"
