// Chooses the arguments that a function is checked on.
#pragma once

#include <cstddef>
#include <vector>

#include "tests/math/functions.h"

namespace weft::test {

/// `count` arguments from the function's domain: edge values first, then a sample that is the same on every run.
std::vector<Arguments> make_inputs(const Function& function, const Format& format, std::size_t count);

}  // namespace weft::test
