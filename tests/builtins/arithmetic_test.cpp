// The integer, common, geometric and relational functions.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

#include "tests/builtins/harness.h"

namespace weft::test {
namespace {

// A reference, in which `x`, `y` and `z` are exact, or are 128-bit integers.
#define REAL(...) \
  [=]([[maybe_unused]] Value x, [[maybe_unused]] Value y, [[maybe_unused]] Value z) -> Expected { return __VA_ARGS__; }
#define WHOLE(...)                                                     \
  [=](Value a, Value b, Value c) -> Expected {                         \
    [[maybe_unused]] const auto x = Wide(a), y = Wide(b), z = Wide(c); \
    return __VA_ARGS__;                                                \
  }

Expected only_if(bool defined, Value value) { return defined ? Expected(value) : std::nullopt; }

/// The product of two ulongs may pass the range of `Wide`.
Wide product(Wide x, Wide y) { return static_cast<Wide>(static_cast<unsigned __int128>(x) * y); }

Value saturated_mad(const Type& type, Wide x, Wide y, Wide z) {
  const Value rough = static_cast<Value>(x) * static_cast<Value>(y);
  return type.saturate(std::abs(rough) > 0x1p100L ? rough : static_cast<Value>(x * y + z));
}

TEST(Integer, Arithmetic) {
  for_types_and_widths([](const Type& t, std::size_t width) {
    if (t.is_float()) return;
    std::vector<Elementwise> cases = {
        {"abs(x)", t.as_unsigned(), REAL(std::abs(x))},
        {"abs_diff(x, y)", t.as_unsigned(), REAL(std::abs(x - y))},
        {"add_sat(x, y)", t, REAL(t.saturate(x + y))},
        {"sub_sat(x, y)", t, REAL(t.saturate(x - y))},
        {"hadd(x, y)", t, WHOLE((x + y) >> 1)},
        {"rhadd(x, y)", t, WHOLE((x + y + 1) >> 1)},
        {"min(x, y)", t, REAL(std::min(x, y))},
        {"max(x, (Scalar)3)", t, REAL(std::max(x, 3.0L))},
        {"clamp(x, y, z)", t, REAL(only_if(y <= z, std::min(std::max(x, y), z)))},
        {"mul_hi(x, y)", t, WHOLE(t.wrap(product(x, y) >> t.bits))},
        {"mad_hi(x, y, z)", t, WHOLE(t.wrap((product(x, y) >> t.bits) + z))},
        {"mad_sat(x, y, z)", t, WHOLE(saturated_mad(t, x, y, z))},
    };
    if (t.bits < 64) {
      const Type& wide = (&t)[2];
      cases.push_back({"upsample(x, as_" + t.as_unsigned().name + "@(y))", wide, WHOLE(x << t.bits | t.to_bits(y))});
    }
    if (t.bits == 32) {
      cases.push_back({"mul24(x >> 8, y >> 8)", t, WHOLE(t.wrap((x >> 8) * (y >> 8)))});
      cases.push_back({"mad24(x >> 8, y >> 8, z)", t, WHOLE(t.wrap((x >> 8) * (y >> 8) + z))});
    }
    check_elementwise(t, width, cases);
  });
}

Wide reversed(std::uint64_t pattern, int bits) { return __builtin_bitreverse64(pattern) >> (64 - bits); }

Wide rotated(Wide pattern, int count, int bits) { return pattern << count | pattern >> (bits - count); }

Value field(Wide pattern, int offset, int count, bool is_signed) {
  return count == 0 ? 0 : Type{"", count, is_signed}.wrap(pattern >> offset);
}

TEST(Integer, Bits) {
  for_types_and_widths([](const Type& t, std::size_t width) {
    if (t.is_float()) return;
    std::vector<Elementwise> cases = {
        {"clz(x)", t, REAL(std::countl_zero(t.to_bits(x)) - (64 - t.bits))},
        {"ctz(x)", t, REAL(std::min(std::countr_zero(t.to_bits(x)), t.bits))},
        {"popcount(x)", t, REAL(std::popcount(t.to_bits(x)))},
        {"bit_reverse(x)", t, REAL(t.wrap(reversed(t.to_bits(x), t.bits)))},
        {"rotate(x, y)", t, REAL(t.wrap(rotated(t.to_bits(x), t.to_bits(y) % t.bits, t.bits)))},
    };
    for (const auto& [offset, count] : {std::pair{0, t.bits}, {t.bits, 0}, {t.bits - 1, 1}, {2, 5}}) {
      const std::string where = std::to_string(offset) + ", " + std::to_string(count) + ")";
      const Wide mask = ((Wide{1} << count) - 1) << offset;
      cases.push_back({"bitfield_insert(x, y, " + where, t, WHOLE(t.wrap((x & ~mask) | (y << offset & mask)))});
      cases.push_back({"bitfield_extract_signed(x, " + where, t.as_signed(), WHOLE(field(x, offset, count, true))});
      cases.push_back(
          {"bitfield_extract_unsigned(x, " + where, t.as_unsigned(), WHOLE(field(x, offset, count, false))});
    }
    check_elementwise(t, width, cases);
  });
}

Value dot_of_bytes(const Type& left, Wide x, const Type& right, Wide y) {
  Value sum = 0;
  for (int shift = 0; shift < 32; shift += 8) sum += left.wrap(x >> shift) * right.wrap(y >> shift);
  return sum;
}

TEST(Integer, DotProduct) {
  std::vector<Elementwise> cases;
  for (const std::string signs : {"uu", "ss", "us", "su"}) {
    const Type& left = type_named(signs[0] == 'u' ? "uchar" : "char");
    const Type& right = type_named(signs[1] == 'u' ? "uchar" : "char");
    const Type& r = type_named(signs == "uu" ? "uint" : "int");
    const std::string vectors = "(as_" + left.name + "4(x), as_" + right.name + "4(y)";
    const std::string packed = "_4x8packed_" + signs + "_" + r.name + "(x, y";
    for (const std::string& operands : {vectors, packed}) {
      cases.push_back({"dot" + operands + ")", r, WHOLE(dot_of_bytes(left, x, right, y))});
      cases.push_back({"dot_acc_sat" + operands + ", as_" + r.name + "(z))", r,
                       WHOLE(r.saturate(dot_of_bytes(left, x, right, y) + r.wrap(z)))});
    }
  }
  check_elementwise(type_named("uint"), 1, cases);
}

/// Whether sums of products of these values are exact in every type.
bool are_simple(Value x, Value y, Value z) {
  return std::ranges::all_of(std::array{x, y, z},
                             [](Value v) { return std::abs(v) <= 8 && 2 * v == std::round(2 * v); });
}

Value smoothstep(Value t) { return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t); }

TEST(Common, Functions) {
  for_types_and_widths([](const Type& t, std::size_t width) {
    if (!t.is_float()) return;
    constexpr Value kDegree = std::numbers::pi_v<Value> / 180;
    check_elementwise(
        t, width,
        {
            {"min(x, y)", t, REAL(y < x ? y : x)},
            {"max(x, y)", t, REAL(x < y ? y : x)},
            {"clamp(x, y, z)", t, REAL(only_if(!(y > z), std::fmin(std::fmax(x, y), z))), 0.1},
            {"clamp(x, (Scalar)1, (Scalar)2)", t, REAL(std::fmin(std::fmax(x, 1), 2))},
            {"degrees(x)", t, REAL(x / kDegree), 2},
            {"radians(x)", t, REAL(x * kDegree), 2},
            {"mix(x, y, z)", t, REAL(only_if(are_simple(x, y, z), x + (y - x) * z)), 0.1},
            {"step(x, y)", t, REAL(y < x ? 0 : 1)},
            {"smoothstep((Scalar)0, (Scalar)8, x)", t, REAL(only_if(!std::isnan(x), smoothstep(x / 8))), 4},
            {"sign(x)", t,
             REAL(std::isnan(x) ? 0
                  : x == 0      ? x
                                : std::copysign(1.0L, x))},
        });
  });
}

Value length(Value x, Value y, Value z) { return std::sqrt(x * x + y * y + z * z); }

/// The first component of the unit vector.
Value normalized(Value x, Value y, Value z) {
  if (std::isinf(length(x, y, z))) {
    for (Value* v : {&x, &y, &z}) *v = std::isinf(*v) ? std::copysign(1.0L, *v) : 0 * *v;
  }
  return length(x, y, z) == 0 ? x : x / length(x, y, z);
}

TEST(Geometric, Functions) {
  for (const Type& t : all_types()) {
    if (!t.is_float()) continue;
    const std::string two = "(" + t.name + "2)", three = "(" + t.name + "3)", four = "(" + t.name + "4)";
    const std::string xyz = three + "(x, y, z)";
    std::vector<Elementwise> cases = {
        {"dot(" + four + "(x, y, z, 2), " + four + "(y, z, x, 3))", t,
         REAL(only_if(are_simple(x, y, z), x * y + y * z + z * x + 6)), 0.1},
        {"cross(" + xyz + ", " + three + "(1, 2, 3)).y", t, REAL(only_if(are_simple(x, y, z), z - 3 * x)), 0.1},
        {"cross(" + four + "(x), " + four + "(y)).w", t, REAL(0)},
        {"length(x)", t, REAL(std::abs(x))},
        {"length(" + xyz + ")", t, REAL(length(x, y, z)), 2},
        {"distance(" + two + "(x, 0), " + two + "(0, y))", t, REAL(length(x, y, 0)), 2},
        {"normalize(x)", t, REAL(normalized(x, 0, 0))},
        {"normalize(" + xyz + ").x", t, REAL(normalized(x, y, z)), 4},
    };
    if (t.name == "float") {
      cases.push_back({"fast_length(" + xyz + ")", t, REAL(only_if(are_simple(x, y, z), length(x, y, z))), 8192});
      cases.push_back(
          {"fast_normalize(" + xyz + ").x", t, REAL(only_if(are_simple(x, y, z), normalized(x, y, z))), 8192});
    }
    check_elementwise(t, 1, cases);
  }
}

TEST(Relational, Tests) {
  for_types_and_widths([](const Type& t, std::size_t width) {
    if (!t.is_float()) return;
    const Type& r = width == 1 ? type_named("int") : t.as_signed();
    const int truth = width == 1 ? 1 : -1;
    const Value least_normal = t.from_bits(std::uint64_t{1} << (t.digits - 1));
    check_elementwise(t, width,
                      {
                          {"isequal(x, y)", r, REAL(truth * (x == y))},
                          {"isnotequal(x, y)", r, REAL(truth * (x != y))},
                          {"isgreater(x, y)", r, REAL(truth * (x > y))},
                          {"isgreaterequal(x, y)", r, REAL(truth * (x >= y))},
                          {"isless(x, y)", r, REAL(truth * (x < y))},
                          {"islessequal(x, y)", r, REAL(truth * (x <= y))},
                          {"islessgreater(x, y)", r, REAL(truth * std::islessgreater(x, y))},
                          {"isordered(x, y)", r, REAL(truth * !std::isunordered(x, y))},
                          {"isunordered(x, y)", r, REAL(truth * std::isunordered(x, y))},
                          {"isnan(x)", r, REAL(truth * std::isnan(x))},
                          {"isinf(x)", r, REAL(truth * std::isinf(x))},
                          {"isfinite(x)", r, REAL(truth * std::isfinite(x))},
                          {"isnormal(x)", r, REAL(truth * (std::isfinite(x) && std::abs(x) >= least_normal))},
                          {"signbit(x)", r, REAL(truth * std::signbit(x))},
                      });
  });
}

TEST(Relational, Selections) {
  for_types_and_widths([](const Type& t, std::size_t width) {
    const auto chosen = REAL((width == 1 ? t.to_bits(z) : t.to_bits(z) >> (t.bits - 1)) != 0 ? y : x);
    std::vector<Elementwise> cases = {
        {"select(x, y, as_" + t.as_signed().name + "@(z))", t, chosen},
        {"select(x, y, as_" + t.as_unsigned().name + "@(z))", t, chosen},
        {"bitselect(x, y, z)", t, REAL(t.from_bits((t.to_bits(x) & ~t.to_bits(z)) | (t.to_bits(y) & t.to_bits(z))))},
    };
    if (width == 1 && t.is_signed && !t.is_float()) {
      const Type& r = type_named("int");
      cases.push_back({"any((" + t.name + "3)(x, y, z))", r, REAL(x < 0 || y < 0 || z < 0)});
      cases.push_back({"all((" + t.name + "8)(x, x, x, x, x, y, x, z))", r, REAL(x < 0 && y < 0 && z < 0)});
    }
    check_elementwise(t, width, cases);
  });
}

TEST(Hints, HoldOnlyWhereTheyStand) {
  const Type& t = type_named("int");
  check_elementwise(t, 1,
                    {
                        {"(int)__builtin_expect(x, 0)", t, REAL(x)},
                        {"x < 0 ? x % 4 : (__builtin_assume(x >= 0), x % 8)", t, WHOLE(x % (x < 0 ? 4 : 8))},
                    });
}

TEST(Shuffle, TakesTheLowBitsOfTheMask) {
  const Type& t = type_named("ushort");
  check_elementwise(
      t, 1,
      {
          {"shuffle((ushort4)(x, y, 7, 8), (ushort2)(0, z)).y", t, WHOLE(std::array<Wide, 4>{x, y, 7, 8}[z % 4])},
          {"shuffle2((ushort2)(x, 7), (ushort2)(8, y), (ushort8)(z)).s5", t,
           WHOLE(std::array<Wide, 4>{x, 7, 8, y}[z % 4])},
      });
}

}  // namespace
}  // namespace weft::test
