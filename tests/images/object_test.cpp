// Images on the host: making them, views, transfers, and the errors of each.
#include <cstdint>
#include <numeric>

#include "tests/images/image_fixture.h"

namespace weft::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Images = ImageTest;

Bytes counting(std::size_t size) {
  Bytes bytes(size);
  std::iota(bytes.begin(), bytes.end(), 0);
  return bytes;
}

TEST_F(Images, BadDescriptionsGetTheirCodes) {
  Bytes host(4096);
  const auto code = [&](cl_image_format format, cl_image_desc desc, void* pointer = nullptr) {
    return error_of(clCreateImage, context, pointer ? CL_MEM_COPY_HOST_PTR : 0, &format, &desc, pointer);
  };
  const cl_image_desc small = shape(CL_MEM_OBJECT_IMAGE2D, {4, 4});
  EXPECT_EQ(code({CL_R, 7}, small), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(code({CL_RGBA, CL_UNORM_SHORT_565}, small), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  EXPECT_EQ(code({CL_RGB, CL_UNORM_INT8}, small), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(code({CL_DEPTH, CL_FLOAT}, shape(CL_MEM_OBJECT_IMAGE3D, {4, 4, 4})), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_BUFFER, {4, 4})), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_IMAGE1D_BUFFER, {4})), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 4}, 8)), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(code(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 4}, 18), host.data()), CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 4}, ~std::size_t{0} / 2), host.data()),
            CL_INVALID_IMAGE_DESCRIPTOR);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 0})), CL_INVALID_IMAGE_SIZE);
  EXPECT_EQ(code(kByteR, shape(CL_MEM_OBJECT_IMAGE3D, {4, 4, 2049})), CL_INVALID_IMAGE_SIZE);
  EXPECT_NE(last_message().find("image_depth is 2049"), std::string::npos);
  EXPECT_EQ(code(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D_ARRAY, {32768, 32768, 2048})), CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

TEST_F(Images, BadRegionsGetTheirCodesAndChangeNothing) {
  Bytes host = counting(16);
  cl_mem image = image_of(kByteR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 4}), host.data());
  const auto copy = [&](cl_mem to, Triple to_origin, Triple region) {
    return clEnqueueCopyImage(queue, image, to, kOrigin.data(), to_origin.data(), region.data(), 0, nullptr, nullptr);
  };
  EXPECT_EQ(copy(image, {1, 1, 0}, {2, 2, 1}), CL_MEM_COPY_OVERLAP);
  EXPECT_EQ(copy(image, {3, 0, 0}, {2, 2, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(image, {~std::size_t{0}, 0, 0}, {2, 2, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(image, {2, 0, 1}, {2, 2, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(image, {2, 0, 0}, {2, 0, 1}), CL_INVALID_VALUE);
  EXPECT_EQ(copy(image_of(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D, {4, 4})), {}, {1, 1, 1}), CL_IMAGE_FORMAT_MISMATCH);
  EXPECT_EQ(copy(buffer_of(host), {}, {1, 1, 1}), CL_INVALID_MEM_OBJECT);
  EXPECT_EQ(pixels_of<std::uint8_t>(image, {4, 4, 1}), counting(16));

  EXPECT_CL(copy(image, {2, 0, 0}, {2, 2, 1}));
  EXPECT_EQ(pixels_of<std::uint8_t>(image, {4, 2, 1}), (Bytes{0, 1, 0, 1, 4, 5, 4, 5}));
}

TEST_F(Images, PitchesAreKeptAndMapped) {
  Bytes host = counting(60);
  cl_mem image = image_of(kByteR, shape(CL_MEM_OBJECT_IMAGE3D, {3, 2, 4}, 5, 15), host.data());
  constexpr Triple kFrom{1, 1, 2};
  constexpr Triple kRegion{2, 1, 2};
  EXPECT_EQ(pixels_of<std::uint8_t>(image, kRegion, kFrom), (Bytes{36, 37, 51, 52}));

  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
  void* mapped = clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_READ, kFrom.data(), kRegion.data(), &row_pitch,
                                   &slice_pitch, 0, nullptr, nullptr, nullptr);
  EXPECT_EQ(mapped, &host[36]);
  EXPECT_EQ(std::pair(row_pitch, slice_pitch), std::pair(5UL, 15UL));
  EXPECT_CL(clEnqueueUnmapMemObject(queue, image, mapped, 0, nullptr, nullptr));
}

TEST_F(Images, TheLayersOfA1dArrayAreCopiedAsRows) {
  Bytes host = counting(24);
  cl_mem layers = image_of(kByteR, shape(CL_MEM_OBJECT_IMAGE1D_ARRAY, {3, 0, 3}, 4, 8), host.data());
  cl_mem plane = image_of(kByteR, shape(CL_MEM_OBJECT_IMAGE2D, {2, 2}));
  cl_mem buffer = buffer_of(Bytes(5));
  constexpr Triple kRegion{2, 2, 1};
  ASSERT_CL(clEnqueueCopyImage(queue, layers, plane, Triple{1, 1, 0}.data(), kOrigin.data(), kRegion.data(), 0, nullptr,
                               nullptr));
  ASSERT_CL(clEnqueueCopyImageToBuffer(queue, plane, buffer, kOrigin.data(), kRegion.data(), 1, 0, nullptr, nullptr));
  EXPECT_EQ(read<std::uint8_t>(buffer), (Bytes{0, 9, 10, 17, 18}));
  ASSERT_CL(clEnqueueCopyBufferToImage(queue, buffer, layers, 1, kOrigin.data(), kRegion.data(), 0, nullptr, nullptr));
  EXPECT_EQ(pixels_of<std::uint8_t>(layers, {3, 2, 1}), (Bytes{9, 10, 2, 17, 18, 10}));
}

TEST_F(Images, ViewsShareTheirParentsMemory) {
  cl_mem buffer = buffer_of(Bytes(16));
  cl_image_desc desc = shape(CL_MEM_OBJECT_IMAGE2D, {1, 2}, 8);
  desc.mem_object = buffer;
  cl_mem linear = image_of({CL_RGBA, CL_UNORM_INT8}, desc);
  EXPECT_EQ(info<cl_mem>(clGetImageInfo, linear, CL_IMAGE_BUFFER), buffer);
  desc.mem_object = linear;
  fill(image_of({CL_sRGBA, CL_UNORM_INT8}, desc), Colour{0.5F, 0, 1, 0.5F}.data(), {1, 1, 1}, {0, 1, 0});
  EXPECT_EQ(read<std::uint32_t>(buffer), (std::vector<std::uint32_t>{0, 0, 0x80FF00BC, 0}));

  EXPECT_EQ(error_of(clCreateImage, context, 0, &kFloatR, &desc, nullptr), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  desc.mem_object = buffer;
  desc.image_height = 3;
  EXPECT_EQ(error_of(clCreateImage, context, 0, &kFloatR, &desc, nullptr), CL_INVALID_IMAGE_SIZE);
}

TEST_F(Images, KernelsSeeTheirDescriptionAndTheirAccess) {
  cl_kernel kernel = kernel_of(R"(
    kernel void k(write_only image2d_array_t image, global int* out) {
      vstore2(get_image_dim(image), 0, out);
      vstore3((int3)(get_image_array_size(image), get_image_channel_order(image), get_image_channel_data_type(image)), 0, out + 2);
    })");
  const cl_image_desc desc = shape(CL_MEM_OBJECT_IMAGE2D_ARRAY, {5, 6, 7});
  cl_mem result = buffer_of(std::vector<int>(5));
  set_arguments(kernel, image_of(kFloatR, desc), result);
  cl_mem read_only = make(clCreateImage, context, CL_MEM_READ_ONLY, &kByteR, &desc, nullptr);
  EXPECT_EQ(clSetKernelArg(kernel, 0, sizeof(cl_mem), static_cast<void*>(&read_only)), CL_INVALID_ARG_VALUE);
  launch(kernel, {1});
  EXPECT_EQ(read<int>(result), (std::vector<int>{5, 6, 7, CL_R, CL_FLOAT}));
}

}  // namespace
}  // namespace weft::test
