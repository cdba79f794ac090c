// The math functions against MPFR, and their overloads and devices against each other.
#include <algorithm>
#include <numbers>

#include "tests/math/error.h"
#include "tests/math/math_fixture.h"

namespace weft::test {
namespace {

void expect_within_bounds(const Batch& batch, const Results& results) {
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Function& function = batch.functions[i];
    const WorstError worst = worst_error(function, batch.format, batch.inputs[i], results[i]);
    EXPECT_LE(worst.ulps, function.bounds[batch.format.index]) << function.call << " is off by " << worst.describe();
  }
}

void expect_same(const Batch& batch, const Results& expected, const Results& actual) {
  for (std::size_t i = 0; i < expected.size(); ++i) {
    const Function& function = batch.functions[i];
    const auto same = [&](double a, double b) {
      return std::isnan(a) ? std::isnan(b) : a == b && (function.any_zero || std::signbit(a) == std::signbit(b));
    };
    const auto [wanted, got] = std::ranges::mismatch(expected[i], actual[i], same);
    if (wanted == expected[i].end()) continue;
    const Arguments& in = batch.inputs[i][wanted - expected[i].begin()];
    ADD_FAILURE() << function.call << std::hexfloat << " of " << in.x << ", " << in.y << " is " << *got << ", not "
                  << *wanted;
  }
}

class Math : public MathTest {
 protected:
  static constexpr std::size_t kInputs = 24 * kGranule;

  void check_every_device(const Batch& batch, const Calling& calling = {}) {
    const Results first = evaluate(batch, calling);
    expect_within_bounds(batch, first);
    for (std::size_t i = 1; i < devices.size(); ++i) {
      queue = make(clCreateCommandQueueWithProperties, context, devices[i], nullptr);
      expect_same(batch, first, evaluate(batch, calling));
    }
  }
};

class MathType : public Math, public testing::WithParamInterface<int> {
 protected:
  static const Format& format() { return kFormats[GetParam()]; }
};

INSTANTIATE_TEST_SUITE_P(Each, MathType, testing::Range<int>(0, kFormats.size()),
                         [](const auto& each) { return std::string(kFormats[each.param].name); });

TEST_P(MathType, MeetsBoundsAlikeOnEveryDevice) {
  check_every_device({format(), standard_functions(format()), kInputs});
}

TEST_F(Math, MeetsBoundsWhenRelaxed) { check_every_device({kFloat, relaxed_functions(), kInputs}, {kRelaxedOption}); }

TEST_F(Math, MeetsBoundsWhenFlushing) {
  for (const Format* format : {&kFloat, &kDouble}) {
    const Batch batch(*format, flushing(standard_functions(*format)), kInputs);
    expect_within_bounds(batch, evaluate(batch, {"-cl-denorms-are-zero"}));
  }
}

/// One function for each way in which the library makes vector overloads, and all those that take a pointer.
std::vector<Function> representatives(const Format& format, bool only_pointers) {
  std::vector<Function> functions = standard_functions(format);
  std::erase_if(functions, [&](const Function& function) {
    if (function.call.find('*') != std::string::npos) return false;
    const std::array names{"exp", "atan2", "ldexp", "ilogb", "fma", "fmax", "nextafter", "nan", "remquo", "native_log"};
    return only_pointers || std::ranges::count(names, function.name()) == 0;
  });
  return functions;
}

TEST_P(MathType, VectorsMatchScalars) {
  const Batch batch(format(), representatives(format(), false), 4 * kGranule);
  const Results scalars = evaluate(batch);
  for (const int width : {3, 16}) expect_same(batch, scalars, evaluate(batch, {.width = width}));
}

TEST_P(MathType, StoresToEveryAddressSpace) {
  const Batch batch(format(), representatives(format(), true), 4 * kGranule);
  for (const char* space : {"global", "local", "generic"}) {
    SCOPED_TRACE(space);
    expect_within_bounds(batch, evaluate(batch, {.width = 2, .space = space}));
  }
}

/// Programs rely on these, though the error bounds do not promise them.
TEST_P(MathType, KeepsIdentitiesExact) {
  struct Identity {
    const char* call;
    double (*expected)(double);
  };
  const std::vector<Identity> identities{
      {"pow(z, x)", [](double x) { return std::pow(10, x); }},
      {"pown(z, n)", [](double x) { return std::pow(10, x); }},
      {"exp10(x)", [](double x) { return std::pow(10, x); }},
      {"exp2(-x)", [](double x) { return std::exp2(-x); }},
      {"log10(y)", [](double x) { return x; }},
      {"log2(ldexp(z / z, n))", [](double x) { return x; }},
      {"cbrt(x * x * x)", [](double x) { return x; }},
      {"tgamma(fmin(x, z - 2) + 1)", [](double x) { return std::tgamma(std::min(x, 8.0) + 1); }},
  };
  // The powers of ten that the type holds exactly.
  const int powers = static_cast<int>(format().digits / std::log2(5)) + 1;
  Batch batch(format(), {}, 0);
  Results expected;
  for (const Identity& identity : identities) {
    batch.functions.push_back({identity.call});
    batch.inputs.emplace_back();
    expected.emplace_back();
    for (std::size_t i = 0; i < kGranule; ++i) {
      const int n = static_cast<int>(i) % powers;
      batch.inputs.back().push_back({static_cast<double>(n), std::pow(10, n), 10, n});
      expected.back().push_back(identity.expected(n));
    }
  }
  for (Function& function : batch.functions) function.any_zero = true;
  expect_same(batch, expected, evaluate(batch));
}

TEST_P(MathType, SineAndCosineStayWithinOne) {
  Batch batch(format(), {{"sin(x)"}, {"cos(y)"}}, 0);
  for (std::size_t i = 0; i < 400 * kGranule; ++i) {
    const double offset = static_cast<double>(i) * std::sqrt(format().epsilon()) / 8192;
    for (auto& inputs : batch.inputs)
      inputs.push_back({format().round(std::numbers::pi / 2 + offset), format().round(offset)});
  }
  for (const std::vector<double>& results : evaluate(batch)) EXPECT_EQ(std::ranges::max(results), 1);
}

}  // namespace
}  // namespace weft::test
