// Sub-group block reads and writes of images.
#include <algorithm>
#include <numeric>

#include "tests/api/fixture.h"

namespace weft::test {
namespace {

constexpr int kWidth = 12;
constexpr int kHeight = 3;

class ImageBlock : public ApiTest {
 protected:
  cl_mem image_of(std::vector<cl_uint>& pixels) {
    const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape{.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = kWidth, .image_height = kHeight};
    return make(clCreateImage, context, CL_MEM_COPY_HOST_PTR, &format, &shape, static_cast<void*>(pixels.data()));
  }

  std::vector<cl_uint> pixels_of(cl_mem image) {
    std::vector<cl_uint> pixels(std::size_t{kWidth} * kHeight);
    const Sizes origin = {0, 0, 0}, region = {kWidth, kHeight, 1};
    check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, pixels.data(), 0, nullptr,
                             nullptr));
    return pixels;
  }
};

TEST_F(ImageBlock, ReadsTheEdgeBeyondItAndWritesNothingThere) {
  std::vector<cl_uint> source(std::size_t{kWidth} * kHeight), expected(source.size());
  std::iota(source.begin(), source.end(), 0x01020304);
  cl_mem target = image_of(expected);
  cl_kernel kernel = kernel_of(R"(
      __attribute__((intel_reqd_sub_group_size(8))) kernel void k(read_only image2d_t in, write_only image2d_t out) {
        intel_sub_group_block_write4(out, (int2)(-4, 0), intel_sub_group_block_read4(in, (int2)(28, 1)));
      })");
  set_arguments(kernel, image_of(source), target);
  launch(kernel, {8}, {8});

  for (int y = 0; y < kHeight; ++y) {
    for (int lane = 1; lane < 8; ++lane) {
      expected[y * kWidth + lane - 1] = source[std::min(y + 1, kHeight - 1) * kWidth + std::min(7 + lane, kWidth - 1)];
    }
  }
  EXPECT_EQ(pixels_of(target), expected);
}

}  // namespace
}  // namespace weft::test
