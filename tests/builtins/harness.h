// Runs built-ins on the device under test, and compares their results with references on the host.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/builtins/numbers.h"

namespace weft::test {

/// Empty where the specification leaves the result open.
using Expected = std::optional<Value>;

struct Launch {
  std::vector<std::size_t> global;
  std::vector<std::size_t> local;  ///< Empty leaves the choice to the device.
  std::string options = "-cl-std=CL3.0";
};

/// Runs the kernel `test` with a buffer for each array, and reads them all back. Half is enabled.
void run(const std::string& source, const Launch& launch, const std::vector<Array*>& arrays);

/// Compares `count` results from `first` on. Zeros must have the right sign, unless some error is allowed.
void expect_results(const std::string& what, const Type& type, const Array& results, std::size_t first,
                    std::size_t count, const std::function<Expected(std::size_t)>& reference, double ulps = 0);

/// An expression of the operands `x`, `y` and `z`, whose type is `T`. `@` stands for their width's suffix.
struct Elementwise {
  std::string expression;
  const Type& result;
  std::function<Expected(Value x, Value y, Value z)> reference;
  double ulps = 0;
};

/// Checks all expressions in one kernel, on each pair of edge values and a seeded sample. A scalar's width is 1.
void check_elementwise(const Type& operands, std::size_t width, const std::vector<Elementwise>& cases);

/// Calls `check` for each type: once for scalars, and once for a vector width that differs from type to type.
void for_types_and_widths(const std::function<void(const Type&, std::size_t width)>& check);

}  // namespace weft::test
