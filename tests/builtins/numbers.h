// OpenCL C's scalar types on the host. A long double holds each of their values exactly.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace weft::test {

using Value = long double;
using Wide = __int128;
using Rounding = Value (*)(Value);

Value to_nearest(Value value);

struct Type {
  std::string name;
  int bits = 0;
  bool is_signed = false;
  int digits = 0;  ///< Of a floating-point type, else zero.

  bool is_float() const { return digits != 0; }
  std::size_t bytes() const { return static_cast<std::size_t>(bits) / 8; }
  Value least() const;
  Value greatest() const;
  const Type& as_signed() const;
  const Type& as_unsigned() const;

  Value wrap(Wide value) const;
  Value saturate(Value value) const;

  /// Of a floating-point type: the distance between its values around `value`, and the one that `rounding` picks.
  Value spacing(Value value) const;
  Value round(Value value, Rounding rounding = to_nearest) const;

  std::uint64_t to_bits(Value value) const;
  Value from_bits(std::uint64_t pattern) const;

  /// The values at which functions change their behaviour.
  std::vector<Value> edges() const;
  Value sample(std::mt19937_64& random) const;
};

const std::vector<Type>& all_types();
const Type& type_named(const std::string& name);

/// The contents of a buffer.
class Array {
 public:
  Array(const Type& type, std::size_t count) : type_(&type), bytes_(count * type.bytes()) {}
  Array(const Type& type, const std::vector<Value>& values);

  Value operator[](std::size_t index) const;
  std::vector<Value> values() const;
  std::vector<std::uint8_t>& bytes() { return bytes_; }

 private:
  const Type* type_;
  std::vector<std::uint8_t> bytes_;
};

}  // namespace weft::test
