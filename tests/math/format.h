// The floating-point types of OpenCL C. The tests hold a value of any of them in a double.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

namespace weft::test {

struct Format {
  std::string_view name;
  int index = 0;  ///< In `kFormats`.
  int digits = 0;
  int max_exponent = 0;  ///< Finite numbers are below two to this power.

  double smallest_normal() const { return std::ldexp(1, 2 - max_exponent); }
  double epsilon() const { return std::ldexp(1, 1 - digits); }

  /// Calls `action` with a zero of the C++ type.
  auto with_type(auto action) const {
    return index == 0 ? action(_Float16{}) : index == 1 ? action(float{}) : action(double{});
  }

  double round(double value) const {
    return with_type([&]<typename T>(T) { return static_cast<double>(static_cast<T>(value)); });
  }
};

inline constexpr Format kHalf{"half", 0, 11, 16};
inline constexpr Format kFloat{"float", 1, 24, 128};
inline constexpr Format kDouble{"double", 2, 53, 1024};
inline constexpr std::array kFormats{kHalf, kFloat, kDouble};

}  // namespace weft::test
