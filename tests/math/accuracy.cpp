// Measures the worst error of each math function, and prints the tables of docs/math.md. It takes minutes.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tests/math/error.h"
#include "tests/math/math_fixture.h"

namespace weft::test {
namespace {

class Accuracy : public MathTest {
 protected:
  /// The worst errors against MPFR, each checked against its bound.
  std::vector<double> measure(const Format& format, const std::vector<Function>& functions,
                              const Calling& calling = {}) {
    const Batch batch(format, functions, 1000 * kGranule);
    const Results results = evaluate(batch, calling);
    std::vector<double> errors;
    for (std::size_t i = 0; i < functions.size(); ++i) {
      const WorstError worst = worst_error(functions[i], format, batch.inputs[i], results[i]);
      EXPECT_LE(worst.ulps, functions[i].bounds[format.index]) << functions[i].call << ": " << worst.describe();
      errors.push_back(worst.ulps);
    }
    return errors;
  }
};

/// Rounds up, so that the figure is never below the error.
std::string cell(double error, double bound) {
  return fmt::format(" {:.2f} ({}) |", std::ceil(error * 100) / 100, bound);
}

TEST_F(Accuracy, Sampled) {
  std::map<std::string, std::string> rows;
  for (const Format& format : kFormats) {
    const std::vector<Function> functions = standard_functions(format);
    const std::vector<double> errors = measure(format, functions);
    for (std::size_t i = 0; i < functions.size(); ++i) {
      const double bound = functions[i].bounds[format.index];
      if (bound > 0.5) rows[functions[i].call] += cell(errors[i], bound);
    }
  }
  for (const auto& [call, cells] : rows) fmt::print("| `{}` |{}\n", call, cells);
}

TEST_F(Accuracy, Relaxed) {
  const std::vector<Function> functions = relaxed_functions();
  const std::vector<double> errors = measure(kFloat, functions, {kRelaxedOption});
  for (std::size_t i = 0; i < functions.size(); ++i) {
    fmt::print("| `{}` |{}\n", functions[i].call, cell(errors[i], functions[i].bounds[kFloat.index]));
  }
}

/// The reference is the device's own function on double, whose error is 29 bits smaller.
constexpr const char* kEveryFloat = R"(
kernel void k(global double* worst_errors) {
  double worst = 0;
  for (uint high = 0; high < 65536; ++high) {
    float x = as_float(high << 16 | (uint)get_global_id(0));
    double result = F(x), exact = F((double)x);
    double magnitude = fmin(fmax(fabs(exact), 0x1p-125), 0x1p128);
    double per_ulp = as_double((2046L + 23 << 52) - (as_long(magnitude) - 1 & as_long((double)INFINITY)));
    double error = fabs(fmin(fmax(result, -0x1p128), 0x1p128) - fmin(fmax(exact, -0x1p128), 0x1p128)) * per_ulp;
    worst = fmax(worst, isnan(result) == isnan(exact) ? error : INFINITY);
  }
  worst_errors[get_global_id(0)] = worst;
})";

class EveryFloat : public MathTest, public testing::WithParamInterface<std::string> {};

TEST_P(EveryFloat, Error) {
  constexpr std::size_t kItems = 65536;
  cl_kernel kernel = kernel_of(kEveryFloat, "-DF=" + GetParam());
  cl_mem errors = buffer_of(std::vector<double>(kItems));
  set_arguments(kernel, errors);
  launch(kernel, {kItems});

  const double worst = std::ranges::max(read<double>(errors));
  const std::vector<Function> functions = standard_functions(kFloat);
  const double bound = std::ranges::find(functions, GetParam(), &Function::name)->bounds[kFloat.index];
  EXPECT_LE(worst, bound);
  fmt::print("| `{}` |{}\n", GetParam(), cell(worst, bound));
}

INSTANTIATE_TEST_SUITE_P(Common, EveryFloat,
                         testing::Values("acos", "asin", "atan", "cos", "erf", "erfc", "exp", "exp10", "exp2", "expm1",
                                         "log", "log10", "log1p", "log2", "rsqrt", "sin", "tan", "tanh"),
                         [](const auto& each) { return each.param; });

}  // namespace
}  // namespace weft::test
