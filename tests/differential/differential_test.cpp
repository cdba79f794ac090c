// Runs random kernels on the first device and on the last, which is the reference, and compares all that they write.
//
// FIRST_SEED and KERNELS in the environment choose the kernels. A failure prints its seed and source.
#include <cstdlib>
#include <random>

#include "tests/api/fixture.h"
#include "tests/differential/generator.h"

namespace weft::test {
namespace {

std::uint32_t number(const char* variable, std::uint32_t otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoul(text) : otherwise;
}

class Differential : public ApiTest, public testing::WithParamInterface<std::uint32_t> {
 protected:
  std::vector<cl_uint> run(cl_kernel kernel, const RandomKernel& test, cl_device_id runner) {
    std::vector<cl_uint> input(kInputs * test.items() + 16);
    std::mt19937 random(test.key);
    for (cl_uint& word : input) word = random() >> random() % 32;
    queue = make(clCreateCommandQueueWithProperties, context, runner, nullptr);
    cl_mem out = buffer_of(std::vector<cl_uint>(kOutputs * test.items()));
    cl_mem counters = buffer_of(std::vector<cl_uint>(kCounters));
    set_arguments(kernel, out, counters, buffer_of(input), Local{sizeof(cl_uint) * test.group_items()}, test.limit,
                  test.key);
    const auto sizes = [&](const auto& all) { return Sizes(all.begin(), all.begin() + test.dimensions); };
    launch(kernel, sizes(test.global), sizes(test.local), sizes(test.offset));
    std::vector<cl_uint> words = read<cl_uint>(out);
    for (const cl_uint word : read<cl_uint>(counters)) words.push_back(word);
    return words;
  }
};

TEST_P(Differential, MatchesTheReference) {
  ASSERT_GE(devices.size(), 2U);
  const RandomKernel test = random_kernel(GetParam());
  SCOPED_TRACE(testing::PrintToString(std::tuple(test.global, test.local, test.offset, test.limit, test.key)) +
               test.source);
  cl_kernel kernel = kernel_of(test.source, "-w");
  const std::vector<cl_uint> got = run(kernel, test, devices.front());
  const std::vector<cl_uint> expected = run(kernel, test, devices.back());
  for (std::size_t i = 0; i < expected.size(); ++i) {
    ASSERT_EQ(got[i], expected[i]) << "word " << i % test.items() << " of range " << i / test.items();
  }
}

const std::uint32_t kFirstSeed = number("FIRST_SEED", 0);
INSTANTIATE_TEST_SUITE_P(Seeds, Differential, testing::Range(kFirstSeed, kFirstSeed + number("KERNELS", 20)),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace weft::test
