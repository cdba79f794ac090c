// printf from kernels.
#include <algorithm>
#include <sstream>

#include "tests/frontend/kernel_fixture.h"

namespace weft::test {
namespace {

class PrintfTest : public KernelFixture {
 protected:
  /// Keeps in `failures` how many work-items got -1.
  std::string output_of(const std::string& arguments, std::size_t items = 1) {
    cl_kernel kernel = kernel_of(
        "kernel void k(global int* failures) { size_t i = get_global_id(0);"
        "if (printf(" +
            arguments + ") != 0) atomic_inc(failures); }",
        "-cl-std=CL3.1 -w");
    testing::internal::CaptureStdout();
    failures = run(kernel, 1, {items}).front();
    return testing::internal::GetCapturedStdout();
  }

  cl_int failures = 0;  // NOLINT(readability-identifier-naming): to a test, this is its variable.
};

TEST_F(PrintfTest, ScalarsVectorsAndStrings) {
  EXPECT_EQ(
      output_of(R"("%+05d|%-4s|%.2v3hlf|%#v2hhx|%zu %td|%c%%", 42, "ab", (float3)(1, 2.5f, -3), (uchar2)(250, 1),)"
                "i + (1UL << 40), (ptrdiff_t)-2, 'z'"),
      "+0042|ab  |1.00,2.50,-3.00|0xfa,0x1|1099511627776 -2|z%");
  EXPECT_EQ(failures, 0);
}

TEST_F(PrintfTest, EachCallsTextStaysWhole) {
  constexpr std::size_t kItems = 3001;
  std::istringstream text(output_of(R"("%zu %zu\n", i, 3 * i)", kItems));
  std::vector<int> counts(kItems);
  for (std::size_t item = 0, triple = 0; text >> item >> triple;) counts.at(item) += triple == 3 * item ? 1 : 0;
  EXPECT_EQ(std::ranges::count(counts, 1), kItems);
}

TEST_F(PrintfTest, AFullBufferGivesMinusOne) {
  const auto capacity = info<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_PRINTF_BUFFER_SIZE);
  EXPECT_EQ(output_of(R"("%1024zu", i)", capacity / 1024 + 7).size(), capacity);
  EXPECT_EQ(failures, 7);
}

}  // namespace
}  // namespace weft::test
