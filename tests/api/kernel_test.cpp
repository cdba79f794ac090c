// Kernel arguments, and the checks of a launch.
#include <cstdint>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

class KernelTest : public ApiTest {
 protected:
  cl_kernel kernel_ = kernel_of(R"(
      kernel void k(global int* out, int add, local int* scratch) {
        if (out) out[get_global_id(0)] = get_global_id(0) + add;
      })");
  cl_mem out_ = buffer_of(std::vector(4, -1));
};

TEST_F(KernelTest, ABadArgumentLeavesTheOldOne) {
  set_arguments(kernel_, out_, 10, Local{4});
  const cl_long wide = 0;
  EXPECT_EQ(clSetKernelArg(kernel_, 3, 4, &wide), CL_INVALID_ARG_INDEX);
  EXPECT_EQ(clSetKernelArg(kernel_, 1, sizeof wide, &wide), CL_INVALID_ARG_SIZE);
  EXPECT_EQ(clSetKernelArg(kernel_, 1, 4, nullptr), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel_, 2, 4, &wide), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(clSetKernelArg(kernel_, 0, sizeof(cl_mem), static_cast<void*>(&queue)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(last_message(), "clSetKernelArg: CL_INVALID_MEM_OBJECT: argument 0 of kernel k must be a buffer");
  cl_mem foreign = make(clCreateBuffer, make(clCreateContext, nullptr, 1, &device, nullptr, nullptr), 0, 4, nullptr);
  EXPECT_EQ(clSetKernelArg(kernel_, 0, sizeof(cl_mem), static_cast<void*>(&foreign)), CL_INVALID_CONTEXT);
  launch(kernel_, {4});
  EXPECT_EQ(read<int>(out_), (std::vector{10, 11, 12, 13}));
}

TEST_F(KernelTest, AnArgumentThatIsUnsetOrReleasedIsReported) {
  set_arguments(kernel_, out_);
  EXPECT_EQ(try_launch(kernel_, {1}), CL_INVALID_KERNEL_ARGS);
  EXPECT_NE(last_message().find("argument 1"), std::string::npos);

  cl_mem gone = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  set_arguments(kernel_, gone, 0, Local{0});
  EXPECT_CL(clReleaseMemObject(gone));
  EXPECT_EQ(try_launch(kernel_, {1}), CL_INVALID_KERNEL_ARGS);
  set_arguments(kernel_, cl_mem{});
  EXPECT_CL(try_launch(kernel_, {1}));
}

TEST_F(KernelTest, ArgumentsAreCapturedByLaunchesAndClones) {
  cl_event gate = make(clCreateUserEvent, context);
  ASSERT_CL(clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr));
  set_arguments(kernel_, out_, 10, Local{4});
  cl_kernel clone = make(clCloneKernel, kernel_);
  set_arguments(kernel_, out_, 20);
  launch(kernel_, {2});
  set_arguments(kernel_, out_, 30);
  launch(clone, {2}, {}, {2});
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read<int>(out_), (std::vector{20, 21, 12, 13}));
}

TEST_F(KernelTest, BadRangesAreRefused) {
  set_arguments(kernel_, out_, 0, Local{4});
  const auto limit = info<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel_, {1, 1, 1, 1}), CL_INVALID_WORK_DIMENSION);
  EXPECT_EQ(try_launch(kernel_, {2}, {}, {SIZE_MAX}), CL_INVALID_GLOBAL_OFFSET);
  EXPECT_EQ(try_launch(kernel_, {SIZE_MAX / 2, 4}), CL_INVALID_GLOBAL_WORK_SIZE);
  EXPECT_EQ(try_launch(kernel_, {4}, {3}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel_, {4}, {0}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel_, {limit, 2}, {limit, 2}), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_EQ(try_launch(kernel_, {limit + 1}, {limit + 1}), CL_INVALID_WORK_ITEM_SIZE);
  EXPECT_CL(try_launch(kernel_, {4, 0}));
  set_arguments(kernel_, out_, 0, Local{SIZE_MAX});
  EXPECT_EQ(try_launch(kernel_, {4}), CL_OUT_OF_RESOURCES);
  EXPECT_EQ(read<int>(out_), std::vector(4, -1));
}

TEST_F(KernelTest, TheRequiredOrSuggestedGroupSizeIsTheOneUsed) {
  const std::string body = "void k(global int* out) { if (get_global_id(0) == 0) *out = get_local_size(0); }";
  cl_kernel required = kernel_of("kernel __attribute__((reqd_work_group_size(6, 1, 1))) " + body);
  set_arguments(required, out_);
  EXPECT_EQ(try_launch(required, {12}, {12}), CL_INVALID_WORK_GROUP_SIZE);
  launch(required, {12});
  EXPECT_EQ(read<int>(out_)[0], 6);

  cl_kernel free = kernel_of("kernel " + body);
  set_arguments(free, out_);
  const std::size_t global = 3000;
  std::size_t suggested = 0;
  ASSERT_CL(EXTENSION(clGetKernelSuggestedLocalWorkSize)(queue, free, 1, nullptr, &global, &suggested));
  launch(free, {global});
  EXPECT_EQ(read<int>(out_)[0], static_cast<int>(suggested));
}

TEST_F(KernelTest, ANativeKernelGetsItsBuffersAddresses) {
  struct Arguments {
    int value;
    int* out;
  } arguments{9, nullptr};
  const void* place = static_cast<void*>(&arguments.out);
  const auto store = [](void* copy) { *static_cast<Arguments*>(copy)->out = static_cast<Arguments*>(copy)->value; };
  EXPECT_EQ(
      clEnqueueNativeKernel(queue, store, &arguments, sizeof arguments - 1, 1, &out_, &place, 0, nullptr, nullptr),
      CL_INVALID_VALUE);
  ASSERT_CL(clEnqueueNativeKernel(queue, store, &arguments, sizeof arguments, 1, &out_, &place, 0, nullptr, nullptr));
  EXPECT_EQ(read<int>(out_)[0], 9);
}

}  // namespace
}  // namespace weft::test
