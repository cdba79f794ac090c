// asin, acos, atan and atan2, in radians and in multiples of pi.
#pragma once

#include "kernel-lib/math/real.h"

// Each function finds a small angle in radians, converts it to its own unit, and adds it to a multiple of a right
// angle.
typedef enum { kRadians, kHalfTurns } Unit;

INLINE real in_unit(real radians, Unit unit) { return unit == kRadians ? radians : radians * (real)M_1_PI; }
INLINE real right_angle(Unit unit) { return unit == kRadians ? (real)M_PI_2 : 0.5f; }

/// asin(a) for a magnitude up to 1/2. For a larger one, acos(a), which is 2 asin(sqrt((1 - a) / 2)).
INLINE real nearer_arc(real a, Unit unit) {
  const bool is_large = a > 0.5f;
  const real square = choose(is_large, madd(a, (real)-0.5f, (real)0.5f), a * a);
  const real s = choose(is_large, 2 * sqrt(square), a);
  return in_unit(madd(s * square, asin_polynomial(square), s), unit);
}

INLINE real arcsine(real x, Unit unit) {
  const real a = fabs(x), arc = nearer_arc(a, unit);
  return with_sign_of(choose(a > 0.5f, right_angle(unit) - arc, arc), x);
}

INLINE real arccosine(real x, Unit unit) {
  const real a = fabs(x), arc = with_sign_of(nearer_arc(a, unit), x);
  return choose(a > 0.5f, choose(x < 0, 2 * right_angle(unit), 0) + arc, right_angle(unit) - arc);
}

/// The angle whose tangent is `ratio`, at most 1, or if `is_steep` its reciprocal.
INLINE real first_quadrant(real ratio, bool is_steep, Unit unit) {
  const real square = ratio * ratio;
  const real arc = in_unit(madd(ratio * square, atan_polynomial(square), ratio), unit);
  return choose(is_steep, right_angle(unit) - arc, arc);
}

INLINE real arctangent(real x, Unit unit) {
  const real a = fabs(x);
  return with_sign_of(first_quadrant(at_most(a, 1 / a), a > 1, unit), x);
}

INLINE real arctangent2(real y, real x, Unit unit) {
  const real rise = fabs(y), run = fabs(x);
  real arc = first_quadrant(at_most(rise, run) / at_least(run, rise), rise > run, unit);
  // This covers 0/0 and inf/inf.
  arc = choose(rise == run, choose(rise == 0, 0, right_angle(unit) / 2), arc);
  return with_sign_of(choose(has_sign(x), 2 * right_angle(unit) - arc, arc), y);
}

#define INVERSE_FUNCTIONS(suffix, unit)                                                   \
  BUILTIN OUTLINED real asin##suffix(real x) { return arcsine(x, unit); }                 \
  BUILTIN OUTLINED real acos##suffix(real x) { return arccosine(x, unit); }               \
  BUILTIN OUTLINED real atan##suffix(real x) { return arctangent(x, unit); }              \
  BUILTIN OUTLINED real atan2##suffix(real y, real x) { return arctangent2(y, x, unit); } \
  EACH_VECTOR_WIDTH(BY_COMPONENT_1, asin##suffix, real, real)                             \
  EACH_VECTOR_WIDTH(BY_COMPONENT_1, acos##suffix, real, real)                             \
  EACH_VECTOR_WIDTH(BY_COMPONENT_1, atan##suffix, real, real)                             \
  EACH_VECTOR_WIDTH(BY_COMPONENT_2, atan2##suffix, real, real, real)

INVERSE_FUNCTIONS(, kRadians)
INVERSE_FUNCTIONS(pi, kHalfTurns)
