// Errors in ulps as the specification defines them, with its rules for special values and for flushing.
#include "tests/math/error.h"

#include <fmt/format.h>

#include <algorithm>

namespace weft::test {
namespace {

constexpr mpfr_prec_t kPrecision = 127;

bool is_special(double x) { return x == 0 || std::isinf(x); }

/// The distance from `exact` to `result`. Infinity stands for the power of two beyond the largest number.
double distance_in_ulps(mpfr_ptr exact, double result, const Format& format, double floor) {
  MPFR_DECL_INIT(limit, kPrecision);
  MPFR_DECL_INIT(difference, kPrecision);
  mpfr_set_si_2exp(limit, mpfr_signbit(exact) ? -1 : 1, format.max_exponent, MPFR_RNDN);
  if (mpfr_cmpabs(exact, limit) > 0) mpfr_set(exact, limit, MPFR_RNDN);
  mpfr_set_d(difference, result, MPFR_RNDN);
  if (std::isinf(result)) mpfr_set_si_2exp(difference, result < 0 ? -1 : 1, format.max_exponent, MPFR_RNDN);
  mpfr_sub(difference, difference, exact, MPFR_RNDN);

  // A power of two has the ulp of the numbers below it.
  const double magnitude = std::max({std::abs(mpfr_get_d(exact, MPFR_RNDA)), floor, 2 * format.smallest_normal()});
  mpfr_mul_2si(difference, difference, format.digits - 1 - std::ilogb(std::nextafter(magnitude, 0)), MPFR_RNDN);
  return std::abs(mpfr_get_d(difference, MPFR_RNDN));
}

double error_of(const Function& function, const Format& format, const Arguments& in, double result, bool any_zero) {
  MPFR_DECL_INIT(x, kDouble.digits);
  MPFR_DECL_INIT(y, kDouble.digits);
  MPFR_DECL_INIT(z, kDouble.digits);
  MPFR_DECL_INIT(exact, kPrecision);
  mpfr_set_d(x, in.x, MPFR_RNDN);
  mpfr_set_d(y, in.y, MPFR_RNDN);
  mpfr_set_d(z, in.z, MPFR_RNDN);
  function.reference(exact, {x, y, z, in.n, format});

  if (mpfr_nan_p(exact) || std::isnan(result)) return mpfr_nan_p(exact) && std::isnan(result) ? 0 : INFINITY;
  const double nearest = format.round(mpfr_get_d(exact, MPFR_RNDN));
  if (function.floor == 0) {
    if (function.may_flush && result == 0 && std::abs(nearest) <= format.smallest_normal() && nearest != 0) return 0;
    // The specification prescribes the exact zeros and infinities, and the exact values at zeros and infinities.
    const bool has_special = is_special(in.x) || (function.takes('y') && is_special(in.y));
    if ((has_special || is_special(nearest)) && mpfr_cmp_d(exact, nearest) == 0) {
      return result == nearest && (any_zero || std::signbit(result) == std::signbit(nearest)) ? 0 : INFINITY;
    }
  }
  if (std::isinf(nearest) && result == nearest) return 0;
  return distance_in_ulps(exact, result, format, function.floor);
}

/// The least error over the ways to flush subnormal arguments.
double least_error(const Function& function, const Format& format, const Arguments& in, double result) {
  double error = error_of(function, format, in, result, function.any_zero);
  if (!function.may_flush || error <= 0.5) return error;
  const auto flush = [&](double x, int wanted) {
    return wanted != 0 && std::abs(x) < format.smallest_normal() ? std::copysign(0, x) : x;
  };
  for (int which = 1; which < 8; ++which) {
    const Arguments flushed{flush(in.x, which & 1), flush(in.y, which & 2), flush(in.z, which & 4), in.n};
    if (flushed.x != in.x || flushed.y != in.y || flushed.z != in.z) {
      error = std::min(error, error_of(function, format, flushed, result, true));
    }
  }
  return error;
}

}  // namespace

std::string WorstError::describe() const {
  return fmt::format("{:.2f} ulp: x = {:a}, y = {:a}, z = {:a}, n = {} gave {:a}", ulps, arguments.x, arguments.y,
                     arguments.z, arguments.n, result);
}

WorstError worst_error(const Function& function, const Format& format, std::span<const Arguments> inputs,
                       std::span<const double> results) {
  WorstError worst;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const double ulps = least_error(function, format, inputs[i], results[i]);
    if (ulps > worst.ulps) worst = {ulps, inputs[i], results[i]};
  }
  return worst;
}

}  // namespace weft::test
