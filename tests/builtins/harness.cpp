// Builds the kernels that the tests of built-ins run.
#include "tests/builtins/harness.h"

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <deque>
#include <iomanip>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

/// A multiple of every vector width, and of no vector of work-items at the greater widths.
constexpr std::size_t kElements = 48 * 37;

/// A context for one launch.
class Runner final : public ApiTest {
 public:
  void run(const std::string& source, const Launch& range, const std::vector<Array*>& arrays) {
    cl_kernel kernel = kernel_of("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n" + source, range.options, "test");
    std::vector<cl_mem> buffers;
    for (Array* array : arrays) {
      buffers.push_back(buffer_of(array->bytes()));
      check(clSetKernelArg(kernel, buffers.size() - 1, sizeof(cl_mem), static_cast<const void*>(&buffers.back())));
    }
    launch(kernel, range.global, range.local);
    for (std::size_t i = 0; i < arrays.size(); ++i) arrays[i]->bytes() = read<std::uint8_t>(buffers[i]);
  }

 private:
  void TestBody() override {}
};

std::string with_suffix(std::string text, const std::string& suffix) {
  for (std::size_t at = text.find('@'); at != std::string::npos; at = text.find('@', at)) text.replace(at, 1, suffix);
  return text;
}

bool agrees(const Type& type, Value result, Value expected, double ulps) {
  if (!type.is_float()) return result == expected;
  if (std::isnan(expected)) return std::isnan(result);
  if (result == type.round(expected)) return ulps > 0 || std::signbit(result) == std::signbit(expected);
  return std::isfinite(expected) && std::abs(result - expected) <= ulps * type.spacing(expected);
}

std::array<std::vector<Value>, 3> choose_operands(const Type& type) {
  std::mt19937_64 random(type.bits);
  std::array<std::vector<Value>, 3> operands;
  const std::vector<Value> edges = type.edges();
  for (const Value x : edges) {
    for (const Value y : edges) {
      operands[0].push_back(x);
      operands[1].push_back(y);
      operands[2].push_back(edges[random() % edges.size()]);
    }
  }
  for (std::vector<Value>& values : operands) {
    while (values.size() < kElements) values.push_back(type.sample(random));
  }
  return operands;
}

/// Each expression has a part of the one output buffer for its type.
std::string elementwise_kernel(const Type& operands, std::size_t width, const std::vector<Elementwise>& cases) {
  std::string source = "typedef " + operands.name + " Scalar;\ntypedef " + operands.name + "@ T;\n";
  if (width == 1) source += "#define vload(i, p) (p)[i]\n#define vstore(value, i, p) (p)[i] = value\n";
  source += "kernel void test(global Scalar* xs, global Scalar* ys, global Scalar* zs";
  for (const Type& type : all_types()) source += ", global " + type.name + "* " + type.name + "s";
  source += ") {\n  size_t i = get_global_id(0);\n  T x = vload@(i, xs), y = vload@(i, ys), z = vload@(i, zs);\n";
  for (std::size_t k = 0; k < cases.size(); ++k) {
    source += "  vstore@(" + cases[k].expression + ", i, " + cases[k].result.name + "s + " +
              std::to_string(k * kElements) + ");\n";
  }
  return with_suffix(source + "}\n", width == 1 ? "" : std::to_string(width));
}

}  // namespace

void run(const std::string& source, const Launch& launch, const std::vector<Array*>& arrays) {
  Runner().run(source, launch, arrays);
}

void expect_results(const std::string& what, const Type& type, const Array& results, std::size_t first,
                    std::size_t count, const std::function<Expected(std::size_t)>& reference, double ulps) {
  std::size_t compared = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const Expected expected = reference(i);
    if (!expected) continue;
    ++compared;
    ASSERT_TRUE(agrees(type, results[first + i], *expected, ulps))
        << std::setprecision(21) << what << " at " << i << " is " << results[first + i] << ", not " << *expected;
  }
  EXPECT_GT(compared, 0) << what;
}

void check_elementwise(const Type& operands, std::size_t width, const std::vector<Elementwise>& cases) {
  SCOPED_TRACE(operands.name + " of width " + std::to_string(width));
  const auto values = choose_operands(operands);
  std::deque<Array> arrays;
  std::vector<Array*> arguments;
  for (const std::vector<Value>& operand : values) arguments.push_back(&arrays.emplace_back(operands, operand));
  for (const Type& type : all_types()) arguments.push_back(&arrays.emplace_back(type, cases.size() * kElements));
  run(elementwise_kernel(operands, width, cases), {{kElements / width}}, arguments);

  for (std::size_t k = 0; k < cases.size(); ++k) {
    const Elementwise& test = cases[k];
    const Array& results = arrays[values.size() + (&test.result - all_types().data())];
    const auto reference = [&](std::size_t i) { return test.reference(values[0][i], values[1][i], values[2][i]); };
    expect_results(test.expression, test.result, results, k * kElements, kElements, reference, test.ulps);
  }
}

void for_types_and_widths(const std::function<void(const Type&, std::size_t width)>& check) {
  constexpr std::size_t kWidths[] = {16, 4, 8, 3, 2, 8, 3, 2, 4, 3, 2};
  for (std::size_t i = 0; i < all_types().size(); ++i) {
    check(all_types()[i], 1);
    check(all_types()[i], kWidths[i]);
  }
}

}  // namespace weft::test
