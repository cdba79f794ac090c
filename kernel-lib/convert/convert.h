// What the conversions share. In their macros, `D` is the destination's scalar type and `S` the source's.
#pragma once

#include "kernel-lib/scalar_types.h"

#define CONVERSION(suffix, D, S, N) BUILTIN D##N convert_##D##N##suffix(S##N x)

/// The explicit rounding modes of a conversion that never rounds.
#define EXACT(saturation, D, S, N)                                                \
  CONVERSION(saturation##_rte, D, S, N) { return convert_##D##N##saturation(x); } \
  CONVERSION(saturation##_rtz, D, S, N) { return convert_##D##N##saturation(x); } \
  CONVERSION(saturation##_rtp, D, S, N) { return convert_##D##N##saturation(x); } \
  CONVERSION(saturation##_rtn, D, S, N) { return convert_##D##N##saturation(x); }
