// Command buffers: recording, replay, and changes to recorded launches.
#include "tests/api/fixture.h"

namespace weft::test {
namespace {

using Buffer = cl_command_buffer_khr;
using RecordFill = cl_int(Buffer, cl_command_queue, const cl_properties*, cl_mem, const void*, size_t, size_t, size_t,
                          cl_uint, const cl_sync_point_khr*, cl_sync_point_khr*, cl_mutable_command_khr*);
using Update = cl_int(Buffer, cl_uint, const cl_uint*, const void**);

class CommandBufferTest : public ApiTest {
 protected:
  CommandBufferTest() {
    const cl_properties properties[] = {CL_COMMAND_BUFFER_FLAGS_KHR,
                                        CL_COMMAND_BUFFER_MUTABLE_KHR | CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR, 0};
    buffer_ = release_later(EXTENSION(clCreateCommandBufferKHR)(1, &queue, properties, nullptr),
                            EXTENSION(clReleaseCommandBufferKHR));
  }

  cl_int record_fill(int value, const std::vector<cl_sync_point_khr>& waits = {}) {
    return extension_function<RecordFill>("clCommandFillBufferKHR")(
        buffer_, nullptr, nullptr, data_, &value, sizeof value, 0, sizeof value, waits.size(),
        waits.empty() ? nullptr : waits.data(), nullptr, nullptr);
  }

  cl_mutable_command_khr record_launch(std::size_t size) {
    cl_mutable_command_khr command = nullptr;
    check(EXTENSION(clCommandNDRangeKernelKHR)(buffer_, nullptr, nullptr, kernel_, 1, nullptr, &size, nullptr, 0,
                                               nullptr, nullptr, &command));
    return command;
  }

  cl_int finalize() { return EXTENSION(clFinalizeCommandBufferKHR)(buffer_); }
  cl_int replay() { return EXTENSION(clEnqueueCommandBufferKHR)(0, nullptr, buffer_, 0, nullptr, nullptr); }
  cl_int state() { return info<cl_int>(EXTENSION(clGetCommandBufferInfoKHR), buffer_, CL_COMMAND_BUFFER_STATE_KHR); }

  /// Changes the digit that the launch appends, and its size.
  cl_int update(cl_mutable_command_khr command, int digit, std::size_t size, const std::size_t* group = nullptr) {
    const cl_mutable_dispatch_arg_khr argument{1, sizeof digit, &digit};
    const MutableDispatchConfig config{
        .command = command, .num_args = 1, .arg_list = &argument, .global_work_size = &size, .local_work_size = group};
    const cl_uint type = CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR;
    const void* configs = &config;
    return extension_function<Update>("clUpdateMutableCommandsKHR")(buffer_, 1, &type, &configs);
  }

  Buffer buffer_;
  cl_mem data_ = buffer_of(std::vector{0, 0});
  cl_kernel kernel_ =
      kernel_of("kernel void k(global int* p, int digit) { p += get_global_id(0); *p = *p * 10 + digit; }");
};

TEST_F(CommandBufferTest, CommandsReplayInOrderWithTheArgumentsThatTheyWereRecordedWith) {
  ASSERT_CL(record_fill(1));
  for (const int digit : {2, 3}) {
    set_arguments(kernel_, data_, digit);
    record_launch(2);
  }
  EXPECT_EQ(replay(), CL_INVALID_OPERATION);
  ASSERT_CL(finalize());
  EXPECT_CL(replay());
  EXPECT_CL(replay());
  EXPECT_EQ(read<int>(data_), (std::vector{123, 2323}));
}

TEST_F(CommandBufferTest, ARefusedCommandIsNotRecorded) {
  EXPECT_EQ(record_fill(1, {1}), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  ASSERT_CL(finalize());
  EXPECT_EQ(record_fill(2), CL_INVALID_OPERATION);
  EXPECT_EQ(finalize(), CL_INVALID_OPERATION);
  EXPECT_CL(replay());
  EXPECT_EQ(read<int>(data_), (std::vector{0, 0}));
}

TEST_F(CommandBufferTest, AnUpdateChangesOnlyLaterReplaysAndAFailedOneNone) {
  set_arguments(kernel_, data_, 1);
  cl_mutable_command_khr command = record_launch(1);
  ASSERT_CL(finalize());
  cl_event gate = make(clCreateUserEvent, context);
  ASSERT_CL(clEnqueueBarrierWithWaitList(queue, 1, &gate, nullptr));
  EXPECT_CL(replay());
  EXPECT_CL(update(command, 2, 2));
  EXPECT_CL(replay());
  const std::size_t uneven = 3;
  EXPECT_EQ(update(command, 3, 2, &uneven), CL_INVALID_WORK_GROUP_SIZE);
  EXPECT_CL(replay());
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read<int>(data_), (std::vector{122, 22}));
}

TEST_F(CommandBufferTest, AnArgumentMayBeLeftToAnUpdate) {
  set_arguments(kernel_, data_);
  cl_mutable_command_khr command = record_launch(1);
  ASSERT_CL(finalize());
  EXPECT_EQ(state(), CL_COMMAND_BUFFER_STATE_FINALIZED_KHR);
  EXPECT_EQ(replay(), CL_INVALID_OPERATION);
  EXPECT_CL(update(command, 7, 1));
  EXPECT_EQ(state(), CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR);
  EXPECT_CL(replay());
  EXPECT_EQ(read<int>(data_), (std::vector{7, 0}));
}

}  // namespace
}  // namespace weft::test
