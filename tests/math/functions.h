// The table of math functions: how a kernel calls each, its value by MPFR, and the error that it may have.
#pragma once

#include <mpfr.h>

#include <array>
#include <functional>
#include <string>
#include <vector>

#include "tests/math/format.h"

namespace weft::test {

struct Arguments {
  double x = 0;
  double y = 0;
  double z = 0;
  int n = 0;
};

/// The same as MPFR numbers.
struct Operands {
  mpfr_srcptr x;
  mpfr_srcptr y;
  mpfr_srcptr z;
  int n;
  const Format& format;
};

using Reference = std::function<void(mpfr_ptr result, const Operands&)>;

struct Function {
  /// An expression of `x`, `y`, `z` and `n`. It may store through `second`, of their type, or `count`, of int.
  std::string call;
  Reference reference;
  /// In ulps, for each of `kFormats`. Zero if the function lacks that type, and 0.5 if it is correctly rounded.
  std::array<double, 3> bounds{};
  /// Null if the bound holds everywhere.
  bool (*domain)(const Arguments&) = nullptr;
  /// A result below this has its error counted in ulps of this, which makes the bound absolute there.
  double floor = 0;
  bool may_flush = false;  ///< Whether it may treat subnormal numbers as zero.
  bool any_zero = false;   ///< Whether a zero may have either sign.

  bool takes(char argument) const;
  std::string name() const { return call.substr(0, call.find('(')); }
};

/// The functions that a program calls by default, and that exist for `format`.
std::vector<Function> standard_functions(const Format& format);

/// The functions on float whose results differ under `kRelaxedOption`.
std::vector<Function> relaxed_functions();

/// The same functions, allowed to treat subnormal numbers as zero.
std::vector<Function> flushing(std::vector<Function> functions);

inline constexpr const char* kRelaxedOption = "-cl-unsafe-math-optimizations";

}  // namespace weft::test
