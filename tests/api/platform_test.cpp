// The platform, devices and their parts, contexts, queues, and what all handles have in common.
#include <cstdlib>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

using PlatformTest = ApiTest;
using Property = cl_device_partition_property;

TEST_F(PlatformTest, DevicesAreFoundByTheirType) {
  const bool as_gpu = std::getenv("WEFT_DEVICE_TYPE") != nullptr;
  const cl_device_type type = as_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  const cl_device_type other = as_gpu ? CL_DEVICE_TYPE_CPU : CL_DEVICE_TYPE_GPU;
  cl_uint count = 0;
  EXPECT_EQ(info<cl_device_type>(clGetDeviceInfo, device, CL_DEVICE_TYPE), type);
  EXPECT_CL(clGetDeviceIDs(platform, type, 0, nullptr, &count));
  EXPECT_EQ(count, devices.size());
  EXPECT_CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_DEFAULT, 0, nullptr, &count));
  EXPECT_EQ(count, 1U);
  EXPECT_EQ(clGetDeviceIDs(platform, other, 0, nullptr, &count), CL_DEVICE_NOT_FOUND);
  EXPECT_EQ(count, 0U);
  EXPECT_EQ(clGetDeviceIDs(platform, 1 << 20, 0, nullptr, &count), CL_INVALID_DEVICE_TYPE);
}

TEST_F(PlatformTest, AQueryThatDoesNotFitWritesNothing) {
  char name[4] = {'a', 'b', 'c', 'd'};
  EXPECT_EQ(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name, name, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(std::string(name, sizeof name), "abcd");
  EXPECT_EQ(clGetDeviceInfo(device, 0, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(PlatformTest, AHandleOfAnotherTypeIsRefused) {
  void* wrong = queue;
  EXPECT_EQ(clRetainContext(static_cast<cl_context>(wrong)), CL_INVALID_CONTEXT);
  EXPECT_EQ(clRetainDevice(static_cast<cl_device_id>(wrong)), CL_INVALID_DEVICE);
  EXPECT_EQ(clRetainMemObject(static_cast<cl_mem>(wrong)), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(clRetainProgram(static_cast<cl_program>(wrong)), CL_INVALID_PROGRAM);
  EXPECT_EQ(clRetainKernel(static_cast<cl_kernel>(wrong)), CL_INVALID_KERNEL);
  EXPECT_EQ(clRetainEvent(static_cast<cl_event>(wrong)), CL_INVALID_EVENT);
  EXPECT_EQ(last_message(), "clRetainEvent: CL_INVALID_EVENT: the handle is not a valid event");
  EXPECT_EQ(clFinish(reinterpret_cast<cl_command_queue>(context)), CL_INVALID_COMMAND_QUEUE);
}

TEST_F(PlatformTest, AContextOutlivesTheApplicationsLastReference) {
  std::vector<int> order;
  cl_context own = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
  ASSERT_CL(clSetContextDestructorCallback(
      own, [](cl_context, void* list) { static_cast<std::vector<int>*>(list)->push_back(1); }, &order));
  ASSERT_CL(clSetContextDestructorCallback(
      own, [](cl_context, void* list) { static_cast<std::vector<int>*>(list)->push_back(2); }, &order));
  cl_command_queue holder = clCreateCommandQueue(own, device, 0, nullptr);
  EXPECT_CL(clEnqueueBarrier(holder));

  EXPECT_CL(clReleaseContext(own));
  EXPECT_EQ(clReleaseContext(own), CL_INVALID_CONTEXT);
  EXPECT_CL(clRetainContext(info<cl_context>(clGetCommandQueueInfo, holder, CL_QUEUE_CONTEXT)));
  EXPECT_CL(clReleaseCommandQueue(holder));
  EXPECT_TRUE(order.empty());
  EXPECT_CL(clReleaseContext(own));
  EXPECT_EQ(order, (std::vector{2, 1}));
}

TEST_F(PlatformTest, QueuePropertiesAreCheckedAndKept) {
  const std::vector<cl_queue_properties> given{CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  cl_command_queue profiled = make(clCreateCommandQueueWithProperties, context, device, given.data());
  EXPECT_EQ(info_list<cl_queue_properties>(clGetCommandQueueInfo, profiled, CL_QUEUE_PROPERTIES_ARRAY), given);
  EXPECT_EQ(clGetCommandQueueInfo(profiled, CL_QUEUE_SIZE, 0, nullptr, nullptr), CL_INVALID_COMMAND_QUEUE);

  for (const std::vector<cl_queue_properties>& bad : {std::vector<cl_queue_properties>{CL_QUEUE_SIZE, 64, 0},
                                                      {CL_QUEUE_PROPERTIES, CL_QUEUE_ON_DEVICE, 0},
                                                      {CL_QUEUE_PROPERTIES, 0, CL_QUEUE_PROPERTIES, 0, 0}}) {
    EXPECT_EQ(error_of(clCreateCommandQueueWithProperties, context, device, bad.data()), CL_INVALID_VALUE);
  }
}

TEST_F(PlatformTest, BadPartitionsAreRefused) {
  const Property units = info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS);
  if (units == 1) GTEST_SKIP() << "the device has one compute unit";
  const auto error = [&](const std::vector<Property>& properties) {
    cl_uint count = 0;
    return clCreateSubDevices(device, properties.data(), 0, nullptr, &count);
  };
  EXPECT_EQ(error({CL_DEVICE_PARTITION_EQUALLY, 0, 0}), CL_INVALID_VALUE);
  EXPECT_EQ(error({CL_DEVICE_PARTITION_EQUALLY, units, 0}), CL_DEVICE_PARTITION_FAILED);
  EXPECT_EQ(error({CL_DEVICE_PARTITION_BY_COUNTS, units, 1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
  EXPECT_EQ(error({CL_DEVICE_PARTITION_BY_COUNTS, -1, 0, 0}), CL_INVALID_DEVICE_PARTITION_COUNT);
}

// The last reference to the part then goes on its own worker.
TEST_F(PlatformTest, APartMayBeReleasedWhileItsCommandWaits) {
  if (info<cl_uint>(clGetDeviceInfo, device, CL_DEVICE_MAX_COMPUTE_UNITS) == 1) GTEST_SKIP() << "one compute unit";
  const std::vector<Property> properties{CL_DEVICE_PARTITION_BY_COUNTS, 1, CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
  for (int round = 0; round < 10; ++round) {
    cl_device_id part = nullptr;
    ASSERT_CL(clCreateSubDevices(device, properties.data(), 1, &part, nullptr));
    EXPECT_EQ(info_list<Property>(clGetDeviceInfo, part, CL_DEVICE_PARTITION_TYPE), properties);
    EXPECT_EQ(info<cl_device_id>(clGetDeviceInfo, part, CL_DEVICE_PARENT_DEVICE), device);

    cl_event gone = make(clCreateUserEvent, context);
    cl_context own = clCreateContext(nullptr, 1, &part, nullptr, nullptr, nullptr);
    ASSERT_CL(clSetContextDestructorCallback(
        own, [](cl_context, void* event) { clSetUserEventStatus(static_cast<cl_event>(event), CL_COMPLETE); }, gone));
    cl_command_queue own_queue = clCreateCommandQueue(own, part, 0, nullptr);
    cl_event gate = clCreateUserEvent(own, nullptr);
    ASSERT_CL(clEnqueueNativeKernel(own_queue, [](void*) {}, nullptr, 0, 0, nullptr, nullptr, 1, &gate, nullptr));
    EXPECT_CL(clReleaseCommandQueue(own_queue));
    EXPECT_CL(clReleaseContext(own));
    EXPECT_CL(clReleaseDevice(part));
    EXPECT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
    EXPECT_CL(clReleaseEvent(gate));
    EXPECT_CL(clWaitForEvents(1, &gone));
  }
}

}  // namespace
}  // namespace weft::test
