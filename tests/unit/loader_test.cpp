// Loading object files, and choosing the CPU.
#include "lib/loader/loader.h"

#include <gtest/gtest.h>

#include "lib/loader/code_helpers.h"
#include "lib/loader/host_cpu.h"
#include "lib/support/error.h"
#include "lib/support/file.h"

namespace weft::loader {
namespace {

int twice(int value) { return 2 * value; }

const void* supply(std::string_view name) { return name == "supplied" ? reinterpret_cast<void*>(twice) : nullptr; }

TEST(Loader, EachCopyOfAnObjectRunsWithItsOwnData) {
  const std::string file = read_file(SAMPLE).value();
  const Object first(file, supply), second(file, supply);
  std::string text = "abcd";
  EXPECT_EQ(reinterpret_cast<int (*)(char*, std::size_t)>(first.find("fill_and_count"))(text.data(), 3), 82);
  EXPECT_EQ(text, "xxxd");
  EXPECT_EQ(*static_cast<int*>(first.find("counter")), 41);
  EXPECT_EQ(*static_cast<int*>(second.find("counter")), 40);
  EXPECT_EQ(first.find("missing"), nullptr);
}

TEST(Loader, NamesAnUndefinedSymbol) {
  try {
    const Object object(read_file(SAMPLE).value(), [](std::string_view) { return nullptr; });
    FAIL();
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "the compiled code cannot be loaded: it needs the undefined symbol 'supplied'");
  }
}

TEST(Loader, RefusesWhatIsNoObject) {
  EXPECT_THROW(Object("not an object file", supply), Error);
  EXPECT_THROW(Object(read_file(SAMPLE).value().substr(0, 200), supply), Error);
}

TEST(Loader, OffersHelpersButNothingElseOfTheHost) {
  EXPECT_EQ(reinterpret_cast<float (*)(float)>(const_cast<void*>(code_helper("floorf")))(-1.5F), -2);
  EXPECT_EQ(code_helper("malloc"), nullptr);
}

#ifdef __x86_64__
TEST(HostCpu, ANamedCpuNeverHasMoreThanThisOne) {
  const Cpu baseline = named_cpu("x86-64").value();
  EXPECT_EQ(baseline.vector_bytes, 16U);
  EXPECT_NE(baseline.target.features.find("+64bit"), std::string::npos);
  EXPECT_NE(baseline.target.features.find("+sse2"), std::string::npos);
  EXPECT_NE(baseline.target.features.find("-sse4.2"), std::string::npos);
  EXPECT_EQ(named_cpu("x86-64-v4").value().vector_bytes, host_cpu().vector_bytes);
  EXPECT_FALSE(named_cpu("no-such-cpu"));
  EXPECT_FALSE(named_cpu("i386"));
}
#endif

}  // namespace
}  // namespace weft::loader
