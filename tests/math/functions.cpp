// The bounds are the specification's, except for lgamma and the native_ functions, which it leaves open.
#include "tests/math/functions.h"

#include <algorithm>
#include <climits>
#include <numbers>

namespace weft::test {
namespace {

using Result = mpfr_ptr;
using In = const Operands&;
using Bounds = std::array<double, 3>;

constexpr Bounds kRounded{0.5, 0.5, 0.5};
constexpr Bounds ulps(double for_half, double for_others) { return {for_half, for_others, for_others}; }
constexpr Bounds float_ulps(double bound) { return {0, bound, 0}; }

Reference of(int (*f)(Result, mpfr_srcptr, mpfr_rnd_t)) {
  return [f](Result r, In in) { f(r, in.x, MPFR_RNDN); };
}

Reference of(int (*f)(Result, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t)) {
  return [f](Result r, In in) { f(r, in.x, in.y, MPFR_RNDN); };
}

Reference of(int (*f)(Result, mpfr_srcptr, long, mpfr_rnd_t)) {
  return [f](Result r, In in) { f(r, in.x, in.n, MPFR_RNDN); };
}

/// For a function whose result is exact in a double.
Reference exactly(double (*f)(double x, double y, const Format&)) {
  return [f](Result r, In in) {
    mpfr_set_d(r, f(mpfr_get_d(in.x, MPFR_RNDN), mpfr_get_d(in.y, MPFR_RNDN), in.format), MPFR_RNDN);
  };
}

/// OpenCL's rsqrt(-0) is 1 / sqrt(-0), where MPFR's is positive.
void reciprocal_root(Result r, In in) {
  mpfr_sqrt(r, in.x, MPFR_RNDN);
  mpfr_ui_div(r, 1, r, MPFR_RNDN);
}

/// MPFR has powr(1, NaN) = 1.
void positive_power(Result r, In in) {
  mpfr_powr(r, in.x, in.y, MPFR_RNDN);
  if (mpfr_nan_p(in.y)) mpfr_set_nan(r);
}

void reciprocal(Result r, In in) { mpfr_ui_div(r, 1, in.x, MPFR_RNDN); }
void multiply_add(Result r, In in) { mpfr_fma(r, in.x, in.y, in.z, MPFR_RNDN); }

void log_gamma(Result r, In in) {
  int sign = 0;
  mpfr_lgamma(r, &sign, in.x, MPFR_RNDN);
}

void quotient_bits(Result r, In in) {
  long quotient = 0;
  mpfr_remquo(r, &quotient, in.x, in.y, MPFR_RNDN);
  mpfr_set_si(r, mpfr_nan_p(r) ? 0 : quotient % 128, MPFR_RNDN);
}

double gamma_sign(double x, double, const Format&) {
  if (x <= 0 && std::floor(x) == x) return 0;
  return x < 0 && std::fmod(std::floor(x), 2) != 0 ? -1 : 1;
}

double fract(double x, double, const Format& format) {
  if (x == 0 || std::isinf(x)) return std::copysign(0, x);
  return std::min(x - std::floor(x), 1 - format.epsilon() / 2);
}

double next_after(double x, double y, const Format& format) {
  if (std::isnan(x) || std::isnan(y)) return NAN;
  if (x == y) return y;
  const double beyond = std::nextafter(x, y);
  const int exponent = std::clamp(std::ilogb(beyond), 2 - format.max_exponent, format.max_exponent - 1);
  const double unit = std::ldexp(format.epsilon(), exponent);
  if (std::isinf(x)) return std::copysign(std::ldexp(2 - format.epsilon(), exponent), x);
  return std::copysign(format.round(x + std::copysign(unit, y - x)), x == 0 ? y : x);
}

double larger_magnitude(double x, double y, const Format&) {
  return std::abs(x) > std::abs(y) ? x : std::abs(y) > std::abs(x) ? y : std::fmax(x, y);
}

double smaller_magnitude(double x, double y, const Format& format) {
  if (std::isnan(x) || std::isnan(y)) return std::fmin(x, y);
  return larger_magnitude(x, y, format) == x ? y : x;
}

bool has_exponent(double x) { return std::isfinite(x) && x != 0; }
double frexp_exponent(double x, double, const Format&) { return has_exponent(x) ? std::logb(x) + 1 : 0; }
double frexp_fraction(double x, double, const Format&) {
  return has_exponent(x) ? std::ldexp(x, -std::ilogb(x) - 1) : x;
}
double modf_fraction(double x, double whole, const Format&) { return std::modf(x, &whole); }
double logb(double x, double, const Format&) { return std::logb(x); }
double ilogb(double x, double, const Format&) { return has_exponent(x) ? std::logb(x) : x == 0 ? INT_MIN : INT_MAX; }

bool is_not_negative(const Arguments& in) { return !(in.x < 0); }
bool is_negative(const Arguments& in) { return in.x < 0; }
bool has_no_cancellation(const Arguments& in) {
  return in.x * in.y * in.z > 0 && std::abs(in.x) < 8 && std::abs(in.y) < 8;
}
bool is_half_angle(const Arguments& in) { return std::abs(in.x) <= 0x1p16 || !std::isfinite(in.x); }
bool is_within_pi(const Arguments& in) { return std::abs(in.x) <= std::numbers::pi; }
bool is_within_one(const Arguments& in) { return std::abs(in.x) <= 1; }
bool is_below_half(const Arguments& in) { return std::abs(in.x) < 0.5; }
bool has_real_power(const Arguments& in) {
  return has_exponent(in.x) && std::isfinite(in.y) && (in.x > 0 || in.y == std::rint(in.y));
}

std::vector<Function> exact_functions() {
  return {
      {"ceil(x)", of(mpfr_rint_ceil), kRounded},
      {"copysign(x, y)", of(mpfr_copysign), kRounded, [](const Arguments& in) { return !std::isnan(in.y); }},
      {"fabs(x)", of(mpfr_abs), kRounded},
      {"fdim(x, y)", of(mpfr_dim), kRounded},
      {"floor(x)", of(mpfr_rint_floor), kRounded},
      {"fma(x, y, z)", multiply_add, kRounded},
      {.call = "fmax(x, y)", .reference = of(mpfr_max), .bounds = kRounded, .any_zero = true},
      {.call = "fmin(x, y)", .reference = of(mpfr_min), .bounds = kRounded, .any_zero = true},
      {"fmod(x, y)", of(mpfr_fmod), kRounded},
      {"fract(x, second)", exactly(fract), kRounded},
      {"fract(x, second), *second", of(mpfr_rint_floor), kRounded},
      {"frexp(x, count)", exactly(frexp_fraction), kRounded},
      {"frexp(x, count), *count", exactly(frexp_exponent), kRounded},
      {"ilogb(x)", exactly(ilogb), kRounded},
      {"ldexp(x, n)", of(mpfr_mul_2si), kRounded},
      {"lgamma_r(x, count), *count", exactly(gamma_sign), kRounded},
      {"logb(x)", exactly(logb), kRounded},
      {"mad(x, y, z)", multiply_add, ulps(1, 1), has_no_cancellation},
      {.call = "maxmag(x, y)", .reference = exactly(larger_magnitude), .bounds = kRounded, .any_zero = true},
      {.call = "minmag(x, y)", .reference = exactly(smaller_magnitude), .bounds = kRounded, .any_zero = true},
      {"modf(x, second)", exactly(modf_fraction), kRounded},
      {"modf(x, second), *second", of(mpfr_rint_trunc), kRounded},
      {"nan(CODE(n))", [](Result r, In) { mpfr_set_nan(r); }, kRounded},
      {"nextafter(x, y)", exactly(next_after), kRounded},
      {"remainder(x, y)", of(mpfr_remainder), kRounded},
      {"remquo(x, y, count)", of(mpfr_remainder), kRounded},
      {"remquo(x, y, count), *count", quotient_bits, kRounded},
      {"rint(x)", of(mpfr_rint_roundeven), kRounded},
      {"round(x)", of(mpfr_rint_round), kRounded},
      {"sqrt(x)", of(mpfr_sqrt), kRounded},
      {"trunc(x)", of(mpfr_rint_trunc), kRounded},
  };
}

std::vector<Function> inexact_functions() {
  return {
      {"acos(x)", of(mpfr_acos), ulps(2, 4)},
      {"acosh(x)", of(mpfr_acosh), ulps(2, 4)},
      {"acospi(x)", of(mpfr_acospi), ulps(2, 5)},
      {"asin(x)", of(mpfr_asin), ulps(2, 4)},
      {"asinh(x)", of(mpfr_asinh), ulps(2, 4)},
      {"asinpi(x)", of(mpfr_asinpi), ulps(2, 5)},
      {"atan(x)", of(mpfr_atan), ulps(2, 5)},
      {"atan2(x, y)", of(mpfr_atan2), ulps(2, 6)},
      {"atan2pi(x, y)", of(mpfr_atan2pi), ulps(2, 6)},
      {"atanh(x)", of(mpfr_atanh), ulps(2, 5)},
      {"atanpi(x)", of(mpfr_atanpi), ulps(2, 5)},
      {"cbrt(x)", of(mpfr_cbrt), ulps(2, 2)},
      {"cos(x)", of(mpfr_cos), ulps(2, 4)},
      {"cosh(x)", of(mpfr_cosh), ulps(2, 4)},
      {"cospi(x)", of(mpfr_cospi), ulps(2, 4)},
      {"erf(x)", of(mpfr_erf), ulps(4, 16)},
      {"erfc(x)", of(mpfr_erfc), ulps(4, 16)},
      {"exp(x)", of(mpfr_exp), ulps(2, 3)},
      {"exp10(x)", of(mpfr_exp10), ulps(2, 3)},
      {"exp2(x)", of(mpfr_exp2), ulps(2, 3)},
      {"expm1(x)", of(mpfr_expm1), ulps(2, 3)},
      {"hypot(x, y)", of(mpfr_hypot), ulps(2, 4)},
      {"lgamma(x)", log_gamma, ulps(4, 32), is_not_negative},
      {"lgamma_r(x, count)", log_gamma, ulps(4, 128), is_negative, 1},
      {"log(x)", of(mpfr_log), ulps(2, 3)},
      {"log10(x)", of(mpfr_log10), ulps(2, 3)},
      {"log1p(x)", of(mpfr_log1p), ulps(2, 2)},
      {"log2(x)", of(mpfr_log2), ulps(2, 3)},
      {"pow(x, y)", of(mpfr_pow), ulps(4, 16)},
      {"pown(x, n)", of(mpfr_pow_si), ulps(4, 16)},
      {"powr(x, y)", positive_power, ulps(4, 16)},
      {"rootn(x, n)", of(mpfr_rootn_si), ulps(4, 16)},
      {"rsqrt(x)", reciprocal_root, ulps(1, 2)},
      {"sin(x)", of(mpfr_sin), ulps(2, 4)},
      {"sincos(x, second)", of(mpfr_sin), ulps(2, 4)},
      {"sincos(x, second), *second", of(mpfr_cos), ulps(2, 4)},
      {"sinh(x)", of(mpfr_sinh), ulps(2, 4)},
      {"sinpi(x)", of(mpfr_sinpi), ulps(2, 4)},
      {"tan(x)", of(mpfr_tan), ulps(2, 5)},
      {"tanh(x)", of(mpfr_tanh), ulps(2, 5)},
      {"tanpi(x)", of(mpfr_tanpi), ulps(2, 6)},
      {"tgamma(x)", of(mpfr_gamma), ulps(4, 16)},
  };
}

std::vector<Function> approximate_functions() {
  constexpr Bounds kLoose = float_ulps(8192);
  return flushing({
      {"half_cos(x)", of(mpfr_cos), kLoose, is_half_angle},
      {"half_divide(x, y)", of(mpfr_div), kLoose},
      {"half_exp(x)", of(mpfr_exp), kLoose},
      {"half_exp10(x)", of(mpfr_exp10), kLoose},
      {"half_exp2(x)", of(mpfr_exp2), kLoose},
      {"half_log(x)", of(mpfr_log), kLoose},
      {"half_log10(x)", of(mpfr_log10), kLoose},
      {"half_log2(x)", of(mpfr_log2), kLoose},
      {"half_powr(x, y)", positive_power, kLoose},
      {"half_recip(x)", reciprocal, kLoose},
      {"half_rsqrt(x)", reciprocal_root, kLoose},
      {"half_sin(x)", of(mpfr_sin), kLoose, is_half_angle},
      {"half_sqrt(x)", of(mpfr_sqrt), kLoose},
      {"half_tan(x)", of(mpfr_tan), kLoose, is_half_angle},
      {"native_cos(x)", of(mpfr_cos), float_ulps(16), is_within_pi, 1},
      {"native_divide(x, y)", of(mpfr_div), float_ulps(2.5)},
      {"native_exp(x)", of(mpfr_exp), float_ulps(128)},
      {"native_exp10(x)", of(mpfr_exp10), float_ulps(128)},
      {"native_exp2(x)", of(mpfr_exp2), float_ulps(3)},
      {"native_log(x)", of(mpfr_log), float_ulps(8)},
      {"native_log10(x)", of(mpfr_log10), float_ulps(8)},
      {"native_log2(x)", of(mpfr_log2), float_ulps(8)},
      {"native_powr(x, y)", positive_power, float_ulps(1024)},
      {"native_recip(x)", reciprocal, float_ulps(2.5)},
      {"native_rsqrt(x)", reciprocal_root, float_ulps(8)},
      {"native_sin(x)", of(mpfr_sin), float_ulps(16), is_within_pi, 1},
      {"native_sqrt(x)", of(mpfr_sqrt), float_ulps(3)},
      {"native_tan(x)", of(mpfr_tan), float_ulps(16), is_within_one, 1},
  });
}

}  // namespace

std::vector<Function> flushing(std::vector<Function> functions) {
  for (Function& function : functions) function.may_flush = true;
  return functions;
}

bool Function::takes(char argument) const { return call.find(std::string{' ', argument}) != std::string::npos; }

std::vector<Function> standard_functions(const Format& format) {
  std::vector<Function> functions;
  for (const auto& family : {inexact_functions(), exact_functions(), approximate_functions()}) {
    std::ranges::copy_if(family, std::back_inserter(functions),
                         [&](const Function& function) { return function.bounds[format.index] > 0; });
  }
  return functions;
}

std::vector<Function> relaxed_functions() {
  // An ulp just below 1 is 2^-24, so these are absolute errors of 2^-11 and 2^-21.
  constexpr Bounds kAngle = float_ulps(8192);
  constexpr Bounds kLogarithm = float_ulps(8);
  const auto is_near_one = [](const Arguments& in) { return in.x >= 0.5 && in.x <= 2; };
  const auto is_far_from_one = [](const Arguments& in) { return in.x < 0.5 || in.x > 2; };
  std::vector<Function> functions{
      {"cos(x)", of(mpfr_cos), kAngle, is_within_pi, 1},
      {"cospi(x)", of(mpfr_cospi), kAngle, is_within_one, 1},
      {"exp(x)", of(mpfr_exp), float_ulps(3), is_below_half},
      {"exp(x)", of(mpfr_exp), float_ulps(131), [](const Arguments& in) { return std::abs(in.x) >= 64; }},
      {"exp10(x)", of(mpfr_exp10), float_ulps(8192)},
      {"exp2(x)", of(mpfr_exp2), float_ulps(3)},
      {"log(x)", of(mpfr_log), kLogarithm, is_near_one, 1},
      {"log(x)", of(mpfr_log), float_ulps(3), is_far_from_one},
      {"log2(x)", of(mpfr_log2), kLogarithm, is_near_one, 1},
      {"log2(x)", of(mpfr_log2), float_ulps(3), is_far_from_one},
      {"pow(x, y)", of(mpfr_pow), float_ulps(8192), has_real_power},
      {"powr(x, y)", positive_power, float_ulps(8192)},
      {"sin(x)", of(mpfr_sin), kAngle, is_within_pi, 1},
      {"sincos(x, second)", of(mpfr_sin), kAngle, is_within_pi, 1},
      {"sincos(x, second), *second", of(mpfr_cos), kAngle, is_within_pi, 1},
      {"sinpi(x)", of(mpfr_sinpi), kAngle, is_within_one, 1},
  };
  // The option implies -cl-no-signed-zeros.
  for (Function& function : functions) function.any_zero = true;
  return flushing(functions);
}

}  // namespace weft::test
