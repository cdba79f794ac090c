// Makes and reads images for tests.
#pragma once

#include <array>
#include <vector>

#include "tests/api/fixture.h"

namespace weft::test {

using Triple = std::array<std::size_t, 3>;
using Colour = std::array<float, 4>;

inline constexpr Triple kOrigin{};
inline constexpr cl_image_format kFloatR{CL_R, CL_FLOAT};
inline constexpr cl_image_format kByteR{CL_R, CL_UNSIGNED_INT8};

/// The depth is also the number of layers.
inline cl_image_desc shape(cl_mem_object_type type, const Triple& size, std::size_t row_pitch = 0,
                           std::size_t slice_pitch = 0) {
  return {type, size[0], size[1], size[2], size[2], row_pitch, slice_pitch};
}

class ImageTest : public ApiTest {
 protected:
  /// With `pixels`, the image lies in that memory.
  cl_mem image_of(const cl_image_format& format, const cl_image_desc& desc, void* pixels = nullptr) {
    return make(clCreateImage, context, pixels ? CL_MEM_USE_HOST_PTR : 0, &format, &desc, pixels);
  }

  template <typename T>
  std::vector<T> pixels_of(cl_mem image, const Triple& region, const Triple& origin = {}) {
    const auto bytes =
        info<std::size_t>(clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE) * region[0] * region[1] * region[2];
    std::vector<T> pixels(bytes / sizeof(T));
    check(clEnqueueReadImage(queue, image, CL_TRUE, origin.data(), region.data(), 0, 0, pixels.data(), 0, nullptr,
                             nullptr));
    return pixels;
  }

  void fill(cl_mem image, const void* colour, const Triple& region, const Triple& origin = {}) {
    check(clEnqueueFillImage(queue, image, colour, origin.data(), region.data(), 0, nullptr, nullptr));
  }
};

}  // namespace weft::test
