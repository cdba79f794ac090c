// The fixture that runs math functions on a device.
#pragma once

#include <string>
#include <vector>

#include "tests/api/fixture.h"
#include "tests/math/functions.h"

namespace weft::test {

/// Functions with the same number of inputs each. They share a kernel, since most of a test's time goes to compiling.
struct Batch {
  Batch(const Format& format, std::vector<Function> functions, std::size_t count);

  const Format& format;
  std::vector<Function> functions;
  std::vector<std::vector<Arguments>> inputs;
};

/// How the kernel calls the functions.
struct Calling {
  std::string options;
  int width = 1;
  std::string space = "private";  ///< Of the pointers that second results go through.
};

/// For each function, for each input.
using Results = std::vector<std::vector<double>>;

class MathTest : public ApiTest {
 protected:
  /// The count of inputs is a multiple of this, which every vector width divides.
  static constexpr std::size_t kGranule = 48;

  /// Runs on the device of `queue`.
  Results evaluate(const Batch& batch, const Calling& calling = {});

 private:
  template <typename T>
  Results evaluate_as(const Batch& batch, cl_kernel kernel, int width);
};

}  // namespace weft::test
