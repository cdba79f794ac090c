// Measures how far a function's results are from MPFR's.
#pragma once

#include <span>
#include <string>

#include "tests/math/functions.h"

namespace weft::test {

struct WorstError {
  double ulps = 0;  ///< Infinite for a wrong special case.
  Arguments arguments;
  double result = 0;

  std::string describe() const;
};

WorstError worst_error(const Function& function, const Format& format, std::span<const Arguments> inputs,
                       std::span<const double> results);

}  // namespace weft::test
