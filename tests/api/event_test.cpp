// Events, callbacks, the order of queues, failures and semaphores.
#include <algorithm>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

/// Long enough that recursion would overflow the stack, and that quadratic time would pass the test's limit.
constexpr int kLongChain = 300'000;

class EventTest : public ApiTest {
 protected:
  static cl_int status_of(cl_event event) {
    return info<cl_int>(clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  }

  cl_command_queue queue_with(cl_command_queue_properties properties) {
    return make(clCreateCommandQueue, context, device, properties);
  }

  cl_event marker(cl_command_queue in, const std::vector<cl_event>& waits = {}) {
    cl_event event = nullptr;
    check(clEnqueueMarkerWithWaitList(in, waits.size(), waits.empty() ? nullptr : waits.data(), &event));
    return keep(event);
  }
};

TEST_F(EventTest, AFailureReachesWhatWaitsForItAndLeavesTheQueueUsable) {
  cl_event gate = make(clCreateUserEvent, context);
  cl_event direct = marker(queue, {gate});
  cl_event behind = marker(queue);
  cl_int reported = 0;
  ASSERT_CL(clSetEventCallback(
      behind, CL_RUNNING, [](cl_event, cl_int status, void* out) { *static_cast<cl_int*>(out) = status; }, &reported));
  ASSERT_CL(clSetUserEventStatus(gate, -5));
  EXPECT_EQ(clSetUserEventStatus(gate, CL_COMPLETE), CL_INVALID_OPERATION);

  EXPECT_EQ(status_of(direct), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(reported, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(clWaitForEvents(1, &behind), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(status_of(marker(queue, {gate})), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  EXPECT_EQ(read<int>(buffer_of(std::vector{3})), std::vector{3});
}

TEST_F(EventTest, OutOfOrderOnlyBarriersHoldLaterCommandsUp) {
  cl_command_queue unordered = queue_with(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  cl_event gate = make(clCreateUserEvent, context);
  cl_event open = marker(queue);
  marker(unordered, {gate});
  cl_event after_all = marker(unordered);
  EXPECT_EQ(status_of(marker(unordered, {open})), CL_COMPLETE);
  ASSERT_CL(clEnqueueBarrierWithWaitList(unordered, 0, nullptr, nullptr));
  cl_event after_barrier = marker(unordered, {open});
  EXPECT_EQ(status_of(after_all), CL_QUEUED);
  EXPECT_EQ(status_of(after_barrier), CL_QUEUED);
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_CL(clFinish(unordered));
  EXPECT_EQ(status_of(after_all), CL_COMPLETE);
  EXPECT_EQ(status_of(after_barrier), CL_COMPLETE);
}

TEST_F(EventTest, CallbacksGetTheStageThatTheyAskedFor) {
  cl_event gate = make(clCreateUserEvent, context);
  cl_event event = marker(queue, {gate});
  std::vector<cl_int> stages;
  const auto note = [](cl_event, cl_int stage, void* list) {
    static_cast<std::vector<cl_int>*>(list)->push_back(stage);
  };
  for (const cl_int stage : {CL_COMPLETE, CL_RUNNING, CL_SUBMITTED})
    ASSERT_CL(clSetEventCallback(event, stage, note, &stages));
  EXPECT_TRUE(stages.empty());
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clSetEventCallback(event, CL_RUNNING, note, &stages));
  EXPECT_EQ(stages, (std::vector{CL_SUBMITTED, CL_RUNNING, CL_COMPLETE, CL_RUNNING}));
}

TEST_F(EventTest, LongChainsOfCommandsComplete) {
  cl_mem buffer = buffer_of(std::vector{0});
  for (cl_command_queue chain : {queue, queue_with(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)}) {
    cl_event gate = make(clCreateUserEvent, context);
    marker(chain, {gate});
    for (int i = 0; i < kLongChain / 2; ++i) {
      check(clEnqueueMarkerWithWaitList(chain, 0, nullptr, nullptr));
      check(clEnqueueFillBuffer(chain, buffer, &i, sizeof i, 0, sizeof i, 1, &gate, nullptr));
    }
    ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_CL(clFinish(chain));
    EXPECT_EQ(read<int>(buffer), std::vector{kLongChain / 2 - 1});
  }
}

TEST_F(EventTest, ALongChainOfCallbacksCompletes) {
  struct Chain {
    static void step(cl_event event, cl_int /*status*/, void* self) {
      auto& chain = *static_cast<Chain*>(self);
      clReleaseEvent(event);
      if (++chain.links == kLongChain) return;
      clEnqueueMarker(chain.queue, &event);
      clSetEventCallback(event, CL_COMPLETE, step, self);
    }

    cl_command_queue queue;
    int links = 0;
  } chain{queue};
  cl_event first = nullptr;
  ASSERT_CL(clEnqueueMarker(queue, &first));
  ASSERT_CL(clSetEventCallback(first, CL_COMPLETE, Chain::step, &chain));
  EXPECT_EQ(chain.links, kLongChain);
}

TEST_F(EventTest, ACallbackMayBlockOnWhatAnotherCallbackDoes) {
  cl_event gate = make(clCreateUserEvent, context);
  cl_event second = make(clCreateUserEvent, context);
  const auto wait = [](cl_event, cl_int, void* event) {
    EXPECT_CL(clWaitForEvents(1, reinterpret_cast<cl_event*>(&event)));
  };
  const auto set = [](cl_event, cl_int, void* event) {
    clSetUserEventStatus(static_cast<cl_event>(event), CL_COMPLETE);
  };
  ASSERT_CL(clSetEventCallback(gate, CL_COMPLETE, wait, second));
  ASSERT_CL(clSetEventCallback(gate, CL_COMPLETE, set, second));
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(status_of(second), CL_COMPLETE);
}

TEST_F(EventTest, ProfilingTimesAreInOrderOnTheHostsClock) {
  cl_ulong time = 0;
  EXPECT_EQ(clGetEventProfilingInfo(marker(queue), CL_PROFILING_COMMAND_END, sizeof time, &time, nullptr),
            CL_PROFILING_INFO_NOT_AVAILABLE);
  ASSERT_CL(clGetHostTimer(device, &time));
  std::vector<cl_ulong> times{time};
  cl_event event = nullptr;
  ASSERT_CL(clEnqueueNativeKernel(
      queue_with(CL_QUEUE_PROFILING_ENABLE), [](void*) {}, nullptr, 0, 0, nullptr, nullptr, 0, nullptr, &event));
  ASSERT_CL(clWaitForEvents(1, &event));
  keep(event);
  for (cl_profiling_info name = CL_PROFILING_COMMAND_QUEUED; name <= CL_PROFILING_COMMAND_COMPLETE; ++name) {
    times.push_back(info<cl_ulong>(clGetEventProfilingInfo, event, name));
  }
  ASSERT_CL(clGetHostTimer(device, &times.emplace_back()));
  EXPECT_TRUE(std::ranges::is_sorted(times));
}

TEST_F(EventTest, ASemaphoresWaitMayComeBeforeOrAfterItsSignal) {
  const cl_semaphore_properties_khr properties[] = {CL_SEMAPHORE_TYPE_KHR,
                                                    CL_SEMAPHORE_TYPE_BINARY_KHR,
                                                    CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR,
                                                    reinterpret_cast<cl_semaphore_properties_khr>(device),
                                                    0,
                                                    0};
  cl_semaphore_khr semaphore = EXTENSION(clCreateSemaphoreWithPropertiesKHR)(context, properties, nullptr);
  release_later(semaphore, EXTENSION(clReleaseSemaphoreKHR));
  cl_command_queue other = queue_with(0);
  const auto payload = [&] {
    return info<cl_ulong>(EXTENSION(clGetSemaphoreInfoKHR), semaphore, CL_SEMAPHORE_PAYLOAD_KHR);
  };
  const auto signal = [&] {
    check(EXTENSION(clEnqueueSignalSemaphoresKHR)(other, 1, &semaphore, nullptr, 0, nullptr, nullptr));
  };
  const auto wait = [&] {
    check(EXTENSION(clEnqueueWaitSemaphoresKHR)(queue, 1, &semaphore, nullptr, 0, nullptr, nullptr));
    return marker(queue);
  };

  cl_event early = wait();
  EXPECT_EQ(status_of(early), CL_QUEUED);
  signal();
  EXPECT_EQ(status_of(early), CL_COMPLETE);
  EXPECT_EQ(payload(), 0U);
  signal();
  EXPECT_EQ(payload(), 1U);
  EXPECT_EQ(status_of(wait()), CL_COMPLETE);
  EXPECT_EQ(payload(), 0U);
}

}  // namespace
}  // namespace weft::test
