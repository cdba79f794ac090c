// The host's half of printf, on formats and arguments that do not fit each other.
#include <gtest/gtest.h>

#include <bit>
#include <vector>

#include "devices/common/printf.h"
#include "weft/printf_abi.h"

namespace weft::cpu {
namespace {

constexpr std::uint64_t kInteger = printf_head(PrintfType::kInteger, 1);
constexpr std::uint64_t kFloat = printf_head(PrintfType::kFloat, 1);

std::string format(std::string_view text, const std::vector<std::uint64_t>& words) {
  return format_printf(text, words, 100).value_or("failed");
}

TEST(PrintfFormatTest, TheLengthModifierCutsAnInteger) {
  EXPECT_EQ(format("%hhd %hu %x %lx", {kInteger, 0x1FF, kInteger, ~0ULL, kInteger, ~0ULL, kInteger, 1ULL << 40}),
            "-1 65535 ffffffff 10000000000");
}

TEST(PrintfFormatTest, ANumberOfTheWrongKindIsConverted) {
  EXPECT_EQ(format("%.1f %d", {kInteger, 3, kFloat, std::bit_cast<std::uint64_t>(2.5)}), "3.0 2.5");
}

TEST(PrintfFormatTest, WhatWouldCrashTheCLibraryFails) {
  for (const char* text : {"%s", "%n", "%d %d", "%*d", "%", "%1$d", "%101d", "%.99999999999999999999d"}) {
    EXPECT_EQ(format(text, {kInteger, 1}), "failed") << text;
  }
}

TEST(PrintfFormatTest, AFullBufferTakesNoPartOfACall) {
  PrintfBuffer buffer(5);
  EXPECT_TRUE(buffer.print("abc", {}));
  EXPECT_FALSE(buffer.print("def", {}));
  EXPECT_TRUE(buffer.print("gh", {}));
  testing::internal::CaptureStdout();
  buffer.flush();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "abcgh");
}

}  // namespace
}  // namespace weft::cpu
