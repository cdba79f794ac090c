// Buffers: their flags, their transfers, and when they go.
#include <array>
#include <cstdint>
#include <numeric>
#include <random>
#include <set>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

using Triple = std::array<std::size_t, 3>;

class MemoryTest : public ApiTest {
 protected:
  static std::vector<std::uint8_t> counting(std::size_t size) {
    std::vector<std::uint8_t> bytes(size);
    std::iota(bytes.begin(), bytes.end(), 0);
    return bytes;
  }

  cl_mem sub_buffer(cl_mem parent, cl_buffer_region region, cl_mem_flags flags = 0) {
    return make(clCreateSubBuffer, parent, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  }
};

TEST_F(MemoryTest, BadFlagsAndSizesAreRefused) {
  int host = 0;
  const auto error = [&](cl_mem_flags flags, std::size_t size, void* pointer) {
    return error_of(clCreateBuffer, context, flags, size, pointer);
  };
  EXPECT_EQ(error(CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(error(CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(error(CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 4, &host), CL_INVALID_VALUE);
  EXPECT_EQ(error(CL_MEM_IMMUTABLE_EXT, 4, nullptr), CL_INVALID_VALUE);
  EXPECT_EQ(error(CL_MEM_USE_HOST_PTR, 4, nullptr), CL_INVALID_HOST_PTR);
  EXPECT_EQ(error(0, 4, &host), CL_INVALID_HOST_PTR);
  EXPECT_EQ(error(0, SIZE_MAX, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_EQ(error(0, 0, nullptr), CL_INVALID_BUFFER_SIZE);
  EXPECT_TRUE(last_message().starts_with("clCreateBuffer: CL_INVALID_BUFFER_SIZE: size is 0")) << last_message();
}

TEST_F(MemoryTest, SubBuffersInheritFlagsAndShareMemory) {
  cl_mem parent = buffer_of(counting(256), CL_MEM_READ_ONLY | CL_MEM_HOST_READ_ONLY);
  cl_mem part = sub_buffer(parent, {128, 2});
  EXPECT_EQ(info<cl_mem_flags>(clGetMemObjectInfo, part, CL_MEM_FLAGS),
            info<cl_mem_flags>(clGetMemObjectInfo, parent, CL_MEM_FLAGS));
  EXPECT_EQ(read<std::uint8_t>(part), (std::vector<std::uint8_t>{128, 129}));

  const auto error = [&](cl_mem from, cl_mem_flags flags, cl_buffer_region region) {
    return error_of(clCreateSubBuffer, from, flags, CL_BUFFER_CREATE_TYPE_REGION, &region);
  };
  EXPECT_EQ(error(parent, CL_MEM_READ_WRITE, {0, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(error(parent, CL_MEM_HOST_WRITE_ONLY, {0, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(error(parent, 0, {128, SIZE_MAX - 100}), CL_INVALID_VALUE);
  EXPECT_EQ(error(parent, 0, {4, 4}), CL_MISALIGNED_SUB_BUFFER_OFFSET);
  EXPECT_EQ(error(part, 0, {0, 1}), CL_INVALID_MEM_OBJECT);
}

TEST_F(MemoryTest, SizesThatOverflowAreOutOfRange) {
  cl_mem buffer = buffer_of(counting(64));
  char host[64];
  EXPECT_EQ(clEnqueueReadBuffer(queue, buffer, CL_TRUE, SIZE_MAX, 2, host, 0, nullptr, nullptr), CL_INVALID_VALUE);
  const Triple zero{};
  const Triple region{1, 3, 1};
  EXPECT_EQ(clEnqueueReadBufferRect(queue, buffer, CL_TRUE, zero.data(), zero.data(), region.data(), SIZE_MAX / 2 + 1,
                                    0, 0, 0, host, 0, nullptr, nullptr),
            CL_INVALID_VALUE);
}

TEST_F(MemoryTest, RectCopiesAreRefusedIfAndOnlyIfTheyOverlap) {
  constexpr std::size_t kRow = 6;
  constexpr std::size_t kSlice = 30;
  std::mt19937 random(1);
  int overlapping = 0;
  for (int round = 0; round < 300; ++round) {
    const auto triple = [&](std::size_t least) {
      return Triple{least + random() % 5, least + random() % 4, least + random() % 2};
    };
    const Triple from = triple(0);
    const Triple to = triple(0);
    const Triple region = triple(1);
    const std::vector<std::uint8_t> before = counting(150);
    std::vector<std::uint8_t> expected = before;
    std::set<std::size_t> touched;
    for (std::size_t i = 0; i < region[0] * region[1] * region[2]; ++i) {
      const auto at = [&](const Triple& origin) {
        return origin[0] + i % region[0] + (origin[1] + i / region[0] % region[1]) * kRow +
               (origin[2] + i / region[0] / region[1]) * kSlice;
      };
      expected[at(to)] = before[at(from)];
      touched.insert({at(from), at(to)});
    }
    const bool overlaps = touched.size() != 2 * region[0] * region[1] * region[2];
    overlapping += overlaps ? 1 : 0;

    cl_mem buffer = buffer_of(before);
    ASSERT_EQ(clEnqueueCopyBufferRect(queue, buffer, buffer, from.data(), to.data(), region.data(), kRow, kSlice, kRow,
                                      kSlice, 0, nullptr, nullptr),
              overlaps ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
    ASSERT_EQ(read<std::uint8_t>(buffer), overlaps ? before : expected);
  }
  EXPECT_GT(overlapping, 30);
  EXPECT_LT(overlapping, 270);
}

TEST_F(MemoryTest, SiblingsThatOverlapCannotBeCopied) {
  cl_mem parent = buffer_of(counting(512));
  cl_mem low = sub_buffer(parent, {0, 256});
  cl_mem high = sub_buffer(parent, {128, 256});
  EXPECT_EQ(clEnqueueCopyBuffer(queue, low, high, 0, 0, 129, 0, nullptr, nullptr), CL_MEM_COPY_OVERLAP);
  EXPECT_CL(clEnqueueCopyBuffer(queue, low, high, 0, 0, 128, 0, nullptr, nullptr));
}

TEST_F(MemoryTest, AFillCapturesItsPattern) {
  cl_mem buffer = buffer_of(std::vector(4, 0));
  cl_event gate = make(clCreateUserEvent, context);
  int pattern = 7;
  EXPECT_EQ(clEnqueueFillBuffer(queue, buffer, &pattern, 4, 2, 4, 0, nullptr, nullptr), CL_INVALID_VALUE);
  EXPECT_CL(clEnqueueFillBuffer(queue, buffer, &pattern, 4, 4, 8, 1, &gate, nullptr));
  pattern = 8;
  EXPECT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read<int>(buffer), (std::vector{0, 7, 7, 0}));
}

TEST_F(MemoryTest, MappingsAreCountedAndAFailedOneLeavesNoTrace) {
  cl_mem buffer = buffer_of(counting(16));
  const auto map_count = [&] { return info<cl_uint>(clGetMemObjectInfo, buffer, CL_MEM_MAP_COUNT); };
  EXPECT_EQ(error_of(clEnqueueMapBuffer, queue, buffer, CL_TRUE, CL_MAP_READ, 0, 4, 1, nullptr, nullptr),
            CL_INVALID_EVENT_WAIT_LIST);
  EXPECT_EQ(map_count(), 0U);

  void* mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 4, 4, 0, nullptr, nullptr, nullptr);
  EXPECT_EQ(*static_cast<std::uint8_t*>(mapped), 4);
  EXPECT_EQ(map_count(), 1U);
  EXPECT_CL(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr));
  EXPECT_EQ(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr), CL_INVALID_VALUE);
}

TEST_F(MemoryTest, NothingWritesToAnImmutableBuffer) {
  cl_mem source = buffer_of(counting(256));
  cl_mem part = sub_buffer(buffer_of(counting(256), CL_MEM_IMMUTABLE_EXT), {0, 4});
  const int value = 1;
  EXPECT_EQ(clEnqueueWriteBuffer(queue, part, CL_TRUE, 0, 4, &value, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueFillBuffer(queue, part, &value, 4, 0, 4, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(clEnqueueCopyBuffer(queue, source, part, 4, 0, 4, 0, nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_EQ(error_of(clEnqueueMapBuffer, queue, part, CL_TRUE, CL_MAP_WRITE, 0, 4, 0, nullptr, nullptr),
            CL_INVALID_OPERATION);
  cl_kernel kernel = kernel_of("kernel void k(global const int* in, global int* out) { *out = *in; }");
  EXPECT_CL(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<void*>(&part)));
  EXPECT_EQ(clSetKernelArg(kernel, 1, sizeof(cl_mem), static_cast<void*>(&part)), CL_INVALID_ARG_VALUE);
  EXPECT_EQ(read<std::uint8_t>(part), counting(4));
}

TEST_F(MemoryTest, ABufferGoesWithItsLastCommandAndNotWithItsEvent) {
  bool destroyed = false;
  cl_mem buffer = clCreateBuffer(context, 0, 4, nullptr, nullptr);
  ASSERT_CL(clSetMemObjectDestructorCallback(
      buffer, [](cl_mem, void* flag) { *static_cast<bool*>(flag) = true; }, &destroyed));
  cl_event gate = make(clCreateUserEvent, context);
  cl_event filled = nullptr;
  ASSERT_CL(clEnqueueFillBuffer(queue, buffer, "x", 1, 0, 4, 1, &gate, &filled));
  keep(filled);
  EXPECT_CL(clReleaseMemObject(buffer));
  EXPECT_FALSE(destroyed);
  EXPECT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_CL(clWaitForEvents(1, &filled));
  EXPECT_TRUE(destroyed);
}

}  // namespace
}  // namespace weft::test
