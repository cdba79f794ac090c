// Conversions between all types, with each rounding mode and with saturation.
#include <gtest/gtest.h>

#include <cmath>

#include "tests/builtins/harness.h"

namespace weft::test {
namespace {

struct Mode {
  std::string suffix;
  Rounding rounding;
};

const Mode kModes[] = {{"_rte", to_nearest}, {"_rtz", truncl}, {"_rtp", ceill}, {"_rtn", floorl}};

void add_conversions(const Type& from, const Type& to, const Mode& mode, std::vector<Elementwise>& cases) {
  const std::string name = "convert_" + to.name + "@";
  const Rounding rounding = mode.rounding;
  if (to.is_float()) {
    cases.push_back({name + mode.suffix + "(x)", to, [=](Value x, Value, Value) { return to.round(x, rounding); }});
    return;
  }
  cases.push_back(
      {name + "_sat" + mode.suffix + "(x)", to, [=](Value x, Value, Value) { return to.saturate(rounding(x)); }});
  cases.push_back({name + mode.suffix + "(x)", to, [=](Value x, Value, Value) -> Expected {
                     if (from.is_float() && to.saturate(rounding(x)) != rounding(x)) return std::nullopt;
                     return to.wrap(static_cast<Wide>(rounding(x)));
                   }});
}

TEST(Conversion, EachPairOfTypes) {
  for_types_and_widths([](const Type& from, std::size_t width) {
    std::vector<Elementwise> cases;
    std::size_t turn = from.bytes();
    for (const Type& to : all_types()) {
      add_conversions(from, to, {"", to.is_float() ? to_nearest : truncl}, cases);
      // Scalars try each mode that matters, and the rest take one in turn.
      if (width == 1 && (from.is_float() || to.is_float())) {
        for (const Mode& mode : kModes) add_conversions(from, to, mode, cases);
      } else {
        add_conversions(from, to, kModes[turn++ % std::size(kModes)], cases);
      }
    }
    check_elementwise(from, width, cases);
  });
}

TEST(Conversion, OutOfRangeGivesSomeValue) {
  Array out(type_named("int"), 1);
  run("kernel void test(global int* out) { int any = convert_int(1e30f); *out = any < 0 ? 1 : 2; }", {{1}}, {&out});
  EXPECT_NE(out[0], 0);
}

}  // namespace
}  // namespace weft::test
