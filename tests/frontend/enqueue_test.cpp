// Device-side enqueue: blocks, their ranges and arguments, events, and failures.
#include "tests/frontend/kernel_fixture.h"

namespace weft::test {
namespace {

class EnqueueTest : public KernelFixture {
 protected:
  cl_kernel kernel_with(const std::string& body, const std::string& before = "") {
    return kernel_of(
        "#define ENQUEUE(...) enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, __VA_ARGS__)\n" + before +
            "kernel void k(global int* o) {" + body + "}",
        "-cl-std=CL3.0");
  }

  /// The status of a launch of one work-item.
  cl_int status_of(cl_kernel kernel) {
    set_arguments(kernel, buffer_of(Ints(1)));
    const std::size_t one = 1;
    cl_event event = nullptr;
    check(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, nullptr, 0, nullptr, &event));
    clFinish(queue);
    return info<cl_int>(clGetEventInfo, keep(event), CL_EVENT_COMMAND_EXECUTION_STATUS);
  }
};

TEST_F(EnqueueTest, ABlockHasItsCapturesItsRangeAndItsLocalMemory) {
  create_default_queue();
  cl_kernel kernel = kernel_with(R"(
    int4 base = 10 * (int)(get_global_id(0) + 1);
    global int* part = o + 4 * get_global_id(0);
    ENQUEUE(ndrange_1D(100, 4, 2), ^(local void* memory) {
      local int* ids = memory;
      ids[get_local_id(0)] = get_global_id(0);
      barrier(CLK_LOCAL_MEM_FENCE);
      part[get_global_id(0) - 100] = base.w + ids[1 - get_local_id(0)];
    }, 8U);)");
  EXPECT_EQ(run(kernel, 8, {2}), (Ints{111, 110, 113, 112, 121, 120, 123, 122}));
}

TEST_F(EnqueueTest, EventsOrderBlocksAndWaitForGrandchildren) {
  create_default_queue();
  cl_kernel kernel = kernel_with(R"(
    clk_event_t gate = create_user_event(), first, marker;
    ENQUEUE(ndrange_1D(1), 1, &gate, &first, ^{ ENQUEUE(ndrange_1D(1), ^{ *o = *o * 10 + 2; }); });
    enqueue_marker(get_default_queue(), 1, &first, &marker);
    ENQUEUE(ndrange_1D(1), 1, &marker, NULL, ^{ *o = *o * 10 + 3; });
    ENQUEUE(ndrange_1D(1), ^{ *o = 1; set_user_event_status(gate, CL_COMPLETE); release_event(gate); });
    release_event(first);
    release_event(marker);)");
  EXPECT_EQ(run(kernel, 1), Ints{123});
}

TEST_F(EnqueueTest, AChainMayBeOfAnyLength) {
  create_default_queue();
  cl_kernel kernel = kernel_with(
      "count(o);", "void count(global int* o) { if (++*o < 100000) ENQUEUE(ndrange_1D(1), ^{ count(o); }); }");
  EXPECT_EQ(run(kernel, 1), Ints{100000});
}

TEST_F(EnqueueTest, BlocksAreNoKernelsToTheHost) {
  auto* program =
      info<cl_program>(clGetKernelInfo, kernel_with("ENQUEUE(ndrange_1D(1), ^{ *o = 1; });"), CL_KERNEL_PROGRAM);
  EXPECT_EQ(info<std::string>(clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES), "k");
  EXPECT_EQ(error_of(clCreateKernel, program, "block.1"), CL_INVALID_KERNEL_NAME);
}

TEST_F(EnqueueTest, ABadEnqueueFailsAndRunsNothing) {
  cl_kernel kernel = kernel_with(R"(
    clk_event_t none = CLK_NULL_EVENT;
    void (^block)(void) = ^{ o[3] += 1; };
    o[0] = ENQUEUE(ndrange_1D(1), block) == CLK_ENQUEUE_FAILURE;
    o[1] = ENQUEUE(ndrange_1D(1 << 20, 1 << 20), block) == CLK_ENQUEUE_FAILURE;
    o[2] = ENQUEUE(ndrange_1D(1), 1, &none, NULL, block) == CLK_ENQUEUE_FAILURE;)");
  EXPECT_EQ(run(kernel, 4), (Ints{1, 1, 1, 0}));
  create_default_queue();
  EXPECT_EQ(run(kernel, 4), (Ints{0, 1, 1, 1}));
}

TEST_F(EnqueueTest, AFailedOrForgottenEventFailsTheLaunch) {
  create_default_queue();
  const std::string waiting =
      "clk_event_t gate = create_user_event(); ENQUEUE(ndrange_1D(1), 1, &gate, NULL, ^{ *o = 1; });";
  EXPECT_EQ(status_of(kernel_with(waiting + "set_user_event_status(gate, -7);")), -7);
  EXPECT_EQ(status_of(kernel_with(waiting)), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

}  // namespace
}  // namespace weft::test
