// Edge values, and a seeded mix of the ranges in which the methods change or lose digits.
#include "tests/math/inputs.h"

#include <climits>
#include <numbers>
#include <random>

namespace weft::test {
namespace {

constexpr double kPi = std::numbers::pi;

std::vector<double> signed_values(const Format& format, const std::vector<double>& magnitudes) {
  std::vector<double> values{NAN};
  for (const double magnitude : magnitudes)
    values.insert(values.end(), {format.round(magnitude), format.round(-magnitude)});
  return values;
}

double largest(const Format& format) { return std::ldexp(2 - format.epsilon(), format.max_exponent - 1); }

/// Few enough to try in pairs.
std::vector<double> special_values(const Format& format) {
  const double epsilon = format.epsilon();
  const double normal = format.smallest_normal();
  return signed_values(format, {0, normal * epsilon, normal, 0.5, 1 - epsilon / 2, 1, 1 + epsilon, 2, 3,
                                1 / epsilon + 1, largest(format), INFINITY});
}

/// Where functions overflow, underflow, have a zero or a pole, or change their method, and the neighbours of each.
std::vector<double> boundaries(const Format& format) {
  const double top = format.max_exponent;
  const double bottom = top - 3 + format.digits;
  std::vector<double> points{format.smallest_normal(),
                             0.25,
                             0.5,
                             0.75,
                             1,
                             1.5,
                             2,
                             2.5,
                             10,
                             kPi / 4,
                             kPi / 2,
                             kPi,
                             2 * kPi,
                             0x1p17,
                             0x1p40,
                             0x1p56,
                             0.5 / format.epsilon(),
                             1 / format.epsilon(),
                             std::sqrt(largest(format))};
  for (const double exponent : {top - 2, top, top + 1, bottom, bottom + 1}) {
    points.insert(points.end(), {exponent, exponent * std::numbers::ln2, exponent * std::log10(2)});
  }
  // The float and the double that are closest to a multiple of pi/2.
  points.insert(points.end(), {0x1.f37c8ap95, std::ldexp(6381956970095103, 797)});

  std::vector<double> magnitudes;
  for (const double point : points) {
    for (const int step : {-1, 0, 1}) magnitudes.push_back(point * (1 + step * format.epsilon()));
  }
  return signed_values(format, magnitudes);
}

std::vector<Arguments> edges(const Function& function, const Format& format) {
  const std::vector<double> specials = special_values(format);
  std::vector<Arguments> inputs;
  for (const double x : specials) {
    inputs.push_back({x});
    if (function.takes('y')) {
      for (const double y : specials) inputs.push_back({x, y, specials[inputs.size() * 7 / 3 % specials.size()]});
    }
    if (function.takes('n')) {
      for (const int n : {1, 2, 3, 8, 9, format.max_exponent, 2 * format.max_exponent + 1, INT_MAX}) {
        inputs.insert(inputs.end(), {{.x = x, .n = n}, {.x = x, .n = -n}, {.x = x, .n = -n - 1}});
      }
    }
  }
  if (!function.takes('y') && !function.takes('n')) {
    for (const double x : boundaries(format)) inputs.push_back({x});
  }
  return inputs;
}

class Sampler {
 public:
  explicit Sampler(const Format& format) : format_(format) {}

  Arguments next() {
    Arguments in{number(), number(), number()};
    // Half of the powers are in range, and half of the sums cancel.
    const double exponent = format_.max_exponent * unit() / std::log2(std::abs(in.x));
    if (below(2) == 0) in.y = format_.round(exponent);
    if (below(2) == 0) in.z = format_.round(-in.x * in.y);
    const double n = below(2) == 0 && std::abs(exponent) < INT_MAX ? exponent : std::ldexp(unit(), below(13));
    in.n = static_cast<int>(n);
    return in;
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  double unit() { return std::ldexp(static_cast<double>(static_cast<std::int64_t>(random_())), -63); }
  double tiny() { return std::ldexp(unit(), -below(format_.digits)); }

  double number() { return format_.round(unrounded()); }

  double unrounded() {
    const int top = format_.max_exponent;
    switch (below(8)) {
      case 0: return std::ldexp(unit(), top - below(2 * top + format_.digits));
      case 1: return std::ldexp(unit(), below(2 * format_.digits) - format_.digits);
      case 2: return std::ldexp(unit(), below(12));
      case 3: return std::rint(std::ldexp(unit(), below(format_.digits))) * kPi / 2;
      case 4: return std::rint(std::ldexp(unit(), below(8))) / 2 + tiny();
      case 5: return 1 + tiny();
      default: return std::ldexp(unit(), below(3));
    }
  }

  const Format& format_;
  std::mt19937_64 random_{2026};  // NOLINT(bugprone-random-generator-seed): a failure must repeat.
};

}  // namespace

std::vector<Arguments> make_inputs(const Function& function, const Format& format, std::size_t count) {
  std::vector<Arguments> inputs;
  const auto add = [&](const Arguments& in) {
    if (inputs.size() < count && (!function.domain || function.domain(in))) inputs.push_back(in);
  };
  for (const Arguments& in : edges(function, format)) add(in);
  for (Sampler sampler(format); inputs.size() < count;) add(sampler.next());
  return inputs;
}

}  // namespace weft::test
