// Runs a kernel `k` whose first argument is a buffer of results.
#pragma once

#include <array>

#include "tests/api/fixture.h"

namespace weft::test {

using Ints = std::vector<cl_int>;

class KernelFixture : public ApiTest {
 protected:
  /// Gives the `count` integers, which start as zeros.
  template <typename... Args>
  Ints run(cl_kernel kernel, std::size_t count, const Sizes& global = {1}, const Sizes& local = {},
           const Args&... args) {
    cl_mem results = buffer_of(Ints(count));
    set_arguments(kernel, results, args...);
    launch(kernel, global, local);
    return read<cl_int>(results);
  }

  void create_default_queue() {
    const std::array<cl_queue_properties, 3> properties = {
        CL_QUEUE_PROPERTIES, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT,
        0};
    make(clCreateCommandQueueWithProperties, context, device, properties.data());
  }

  /// The log of a build that must fail.
  std::string failure_of(cl_program program, const char* options = "") {
    EXPECT_EQ(clBuildProgram(program, 0, nullptr, options, nullptr, nullptr), CL_BUILD_PROGRAM_FAILURE);
    return build_log(program);
  }
};

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

}  // namespace weft::test
