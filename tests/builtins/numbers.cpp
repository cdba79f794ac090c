// Reference arithmetic for OpenCL C's scalar types, from their parameters alone.
#include "tests/builtins/numbers.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

namespace weft::test {
namespace {

static_assert(std::numeric_limits<Value>::digits >= 64);

Value power(int exponent) { return std::ldexp(1.0L, exponent); }

int bias(const Type& type) { return (1 << (type.bits - type.digits - 1)) - 1; }

const Type& integer(int bits, bool is_signed) {
  return *std::ranges::find_if(all_types(), [&](const Type& type) {
    return !type.is_float() && type.bits == bits && type.is_signed == is_signed;
  });
}

}  // namespace

Value to_nearest(Value value) { return std::nearbyint(value); }

const std::vector<Type>& all_types() {
  static const std::vector<Type> types = {
      {"char", 8, true},      {"uchar", 8, false},     {"short", 16, true},      {"ushort", 16, false},
      {"int", 32, true},      {"uint", 32, false},     {"long", 64, true},       {"ulong", 64, false},
      {"half", 16, true, 11}, {"float", 32, true, 24}, {"double", 64, true, 53},
  };
  return types;
}

const Type& type_named(const std::string& name) { return *std::ranges::find(all_types(), name, &Type::name); }

Value Type::least() const { return is_float() ? -greatest() : is_signed ? -greatest() - 1 : 0; }

Value Type::greatest() const {
  return is_float() ? (2 - power(1 - digits)) * power(bias(*this)) : power(is_signed ? bits - 1 : bits) - 1;
}

const Type& Type::as_signed() const { return integer(bits, true); }

const Type& Type::as_unsigned() const { return integer(bits, false); }

Value Type::wrap(Wide value) const {
  const auto low = static_cast<Value>(value & ((Wide{1} << bits) - 1));
  return low > greatest() ? low - power(bits) : low;
}

Value Type::saturate(Value value) const { return std::isnan(value) ? 0 : std::clamp(value, least(), greatest()); }

Value Type::spacing(Value value) const { return power(std::max(std::ilogb(value), 1 - bias(*this)) + 1 - digits); }

Value Type::round(Value value, Rounding rounding) const {
  if (!std::isfinite(value) || value == 0) return value;
  const Value rounded = rounding(value / spacing(value)) * spacing(value);
  if (std::abs(rounded) <= greatest()) return rounded;
  const bool rounds_outward = rounding(std::copysign(0.75L, value)) != 0;
  return std::copysign(rounds_outward ? HUGE_VALL : greatest(), value);
}

std::uint64_t Type::to_bits(Value value) const {
  if (!is_float()) return static_cast<std::uint64_t>(as_unsigned().wrap(static_cast<Wide>(value)));
  const std::uint64_t sign = static_cast<std::uint64_t>(std::signbit(value)) << (bits - 1);
  const std::uint64_t one = std::uint64_t{1} << (digits - 1);
  const std::uint64_t infinity = (2 * bias(*this) + 1) * one;
  if (!std::isfinite(value)) return sign | infinity | (std::isnan(value) ? one / 2 : 0);
  const int binade = std::max(std::ilogb(value), 1 - bias(*this)) + bias(*this) - 1;
  return sign | (binade * one + static_cast<std::uint64_t>(std::abs(value) / spacing(value)));
}

Value Type::from_bits(std::uint64_t pattern) const {
  if (!is_float()) return wrap(pattern);
  const std::uint64_t one = std::uint64_t{1} << (digits - 1);
  const std::uint64_t fraction = pattern % one;
  const int exponent = static_cast<int>(pattern / one) & (2 * bias(*this) + 1);
  Value magnitude = (fraction + (exponent == 0 ? 0 : one)) * power(std::max(exponent, 1) - bias(*this) + 1 - digits);
  if (exponent > 2 * bias(*this)) magnitude = fraction == 0 ? HUGE_VALL : NAN;
  return (pattern >> (bits - 1) & 1) != 0 ? -magnitude : magnitude;
}

std::vector<Value> Type::edges() const {
  if (!is_float()) return {0, 1, 2, wrap(-1), least(), least() + 1, greatest() - 1, greatest(), power(bits / 2)};
  std::vector<Value> values = {NAN};
  for (const Value magnitude : {0.0L, from_bits(1), power(1 - bias(*this)), 0.5L, 1.0L, greatest(), HUGE_VALL}) {
    values.insert(values.end(), {magnitude, -magnitude});
  }
  return values;
}

Value Type::sample(std::mt19937_64& random) const {
  const auto near_zero = [&](int reach) { return static_cast<int>(random() % (2 * reach + 1)) - reach; };
  const int sign = random() % 2 == 0 ? 1 : -1;
  switch (random() % 4) {
    case 0: return from_bits(random());
    case 1: return is_float() ? near_zero(40) / 2.0L : wrap(near_zero(20));
    case 2: {  // Beside a power of two, where ranges end.
      const Value edge = sign * power(static_cast<int>(random() % 66));
      return is_float() ? round(edge + near_zero(2) * spacing(edge / 2)) : wrap(static_cast<Wide>(edge) + near_zero(2));
    }
    default: {  // On or beside a tie of some narrower type.
      const int scale = static_cast<int>(random() % 40);
      const int kept = random() % 2 == 0 ? 12 : 25;
      const Wide tie = sign * static_cast<Wide>(random() >> (64 - kept) | 1);
      if (!is_float()) return wrap(tie * (Wide{1} << scale) + near_zero(1));
      const Value scaled = tie * power(scale - 24 - kept);
      return round(scaled + near_zero(1) * spacing(scaled));
    }
  }
}

Array::Array(const Type& type, const std::vector<Value>& values) : Array(type, values.size()) {
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint64_t pattern = type.to_bits(values[i]);
    std::memcpy(&bytes_[i * type.bytes()], &pattern, type.bytes());
  }
}

Value Array::operator[](std::size_t index) const {
  std::uint64_t pattern = 0;
  std::memcpy(&pattern, &bytes_.at(index * type_->bytes()), type_->bytes());
  return type_->from_bits(pattern);
}

std::vector<Value> Array::values() const {
  std::vector<Value> all(bytes_.size() / type_->bytes());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = (*this)[i];
  return all;
}

}  // namespace weft::test
