// SVM, USM and buffers with device addresses.
#include <cstdint>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

class SharedMemoryTest : public ApiTest {
 protected:
  /// Adds one to the int that its argument points to a pointer to.
  cl_kernel kernel_ = kernel_of("kernel void k(global ulong* p) { ++*(global int*)*p; }");
};

TEST_F(SharedMemoryTest, BadSvmRequestsGiveNull) {
  EXPECT_EQ(clSVMAlloc(context, 0, 0, 0), nullptr);
  EXPECT_EQ(clSVMAlloc(context, 0, 16, 3), nullptr);
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_SVM_ATOMICS, 16, 0), nullptr);
  EXPECT_EQ(clSVMAlloc(context, CL_MEM_USE_HOST_PTR, 16, 0), nullptr);
}

TEST_F(SharedMemoryTest, TransfersStayInsideAnAllocation) {
  auto* memory = static_cast<char*>(clSVMAlloc(context, 0, 16, 4096));
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(memory) % 4096, 0U);
  EXPECT_EQ(clEnqueueSVMMemFill(queue, memory + 8, "x", 1, 9, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(clEnqueueSVMMemcpy(queue, CL_TRUE, memory, memory + 4, 8, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(error_of(clCreateBuffer, context, CL_MEM_USE_HOST_PTR, 17, memory), CL_INVALID_BUFFER_SIZE);
  EXPECT_CL(clEnqueueSVMMemFill(queue, memory, "ab", 2, 8, 0, nullptr, nullptr));
  EXPECT_CL(clEnqueueSVMMemcpy(queue, CL_TRUE, memory + 8, memory + 1, 4, 0, nullptr, nullptr));
  EXPECT_EQ(std::string(memory, 12), "ababababbaba");
  EXPECT_CL(clEnqueueSVMFree(queue, 1, reinterpret_cast<void**>(&memory), nullptr, nullptr, 0, nullptr, nullptr));
}

TEST_F(SharedMemoryTest, MemoryThatIsFreedLastsUntilEnqueuedCommandsAreDone) {
  int counter = 41;
  // Large enough to be unmapped when it is freed.
  auto* link = static_cast<int**>(clSVMAlloc(context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 64 << 20, 0));
  *link = &counter;
  cl_event gate = make(clCreateUserEvent, context);
  ASSERT_CL(clSetKernelArgSVMPointer(kernel_, 0, static_cast<void*>(link)));
  ASSERT_CL(clEnqueueTask(queue, kernel_, 1, &gate, nullptr));
  clSVMFree(context, static_cast<void*>(link));
  ASSERT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  ASSERT_CL(clFinish(queue));
  EXPECT_EQ(counter, 42);
}

TEST_F(SharedMemoryTest, UsmIsFoundByAnyAddressInside) {
  const auto query = EXTENSION(clGetMemAllocInfoINTEL);
  auto* memory = static_cast<char*>(EXTENSION(clDeviceMemAllocINTEL)(context, device, nullptr, 100, 0, nullptr));
  EXPECT_EQ(info<void*>(query, context, memory + 99, CL_MEM_ALLOC_BASE_PTR_INTEL), memory);
  EXPECT_EQ(info<std::size_t>(query, context, memory, CL_MEM_ALLOC_SIZE_INTEL), 100U);
  EXPECT_EQ(info<cl_device_id>(query, context, memory, CL_MEM_ALLOC_DEVICE_INTEL), device);
  EXPECT_EQ(info<cl_int>(query, context, memory, CL_MEM_ALLOC_TYPE_INTEL), CL_MEM_TYPE_DEVICE_INTEL);
  EXPECT_EQ(info<cl_int>(query, context, memory + 100, CL_MEM_ALLOC_TYPE_INTEL), CL_MEM_TYPE_UNKNOWN_INTEL);
  EXPECT_EQ(EXTENSION(clMemFreeINTEL)(context, memory + 1), CL_INVALID_VALUE);
  EXPECT_CL(EXTENSION(clMemFreeINTEL)(context, memory));
  EXPECT_EQ(EXTENSION(clMemFreeINTEL)(context, memory), CL_INVALID_VALUE);
}

TEST_F(SharedMemoryTest, ABlockingFreeWaitsForTheKernel) {
  int counter = 0;
  const int* address = &counter;
  void* link = EXTENSION(clSharedMemAllocINTEL)(context, nullptr, nullptr, sizeof address, 0, nullptr);
  ASSERT_CL(EXTENSION(clEnqueueMemcpyINTEL)(queue, CL_FALSE, link, static_cast<void*>(&address), sizeof address, 0,
                                            nullptr, nullptr));
  ASSERT_CL(EXTENSION(clSetKernelArgMemPointerINTEL)(kernel_, 0, link));
  for (int i = 0; i < 100; ++i) launch(kernel_, {1});
  EXPECT_CL(EXTENSION(clMemBlockingFreeINTEL)(context, link));
  EXPECT_EQ(counter, 100);
}

TEST_F(SharedMemoryTest, AKernelReachesABufferThroughItsDeviceAddress) {
  int seven = 7;
  const cl_mem_properties properties[] = {CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT, CL_TRUE, 0};
  cl_mem target = make(clCreateBufferWithProperties, context, properties, CL_MEM_COPY_HOST_PTR, sizeof seven, &seven);
  const auto addresses = info_list<cl_ulong>(clGetMemObjectInfo, target, CL_MEM_DEVICE_ADDRESS_EXT);
  EXPECT_EQ(addresses.size(), devices.size());
  cl_mem link = buffer_of(addresses);
  EXPECT_EQ(clGetMemObjectInfo(link, CL_MEM_DEVICE_ADDRESS_EXT, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  set_arguments(kernel_, link);
  ASSERT_CL(clSetKernelExecInfo(kernel_, CL_KERNEL_EXEC_INFO_DEVICE_PTRS_EXT, sizeof(cl_ulong), addresses.data()));
  launch(kernel_, {1});
  EXPECT_EQ(read<int>(target)[0], 8);
}

}  // namespace
}  // namespace weft::test
