// How colours are stored in each format, by kernels and by fills, and how they come back.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <numeric>

#include "tests/images/image_fixture.h"

namespace weft::test {
namespace {

using Bytes = std::vector<std::uint8_t>;
using Bits = std::array<std::uint32_t, 4>;

constexpr const char* kWriteThenRead = R"(
  kernel void k(read_write image2d_t image, global TYPE* colours) {
    const int2 at = (int2)(get_global_id(0), 0);
    WRITE(image, at, colours[at.x]);
    atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    colours[at.x] = READ(image, at);
  })";

/// What a read gives for red, green, blue and alpha: a component that was written, 0 or 1.
const std::map<cl_channel_order, std::string> kComponents = {
    {CL_R, "r001"},     {CL_A, "000a"},     {CL_RG, "rg01"},        {CL_RA, "r00a"},       {CL_RGB, "rgb1"},
    {CL_RGBA, "rgba"},  {CL_BGRA, "rgba"},  {CL_ARGB, "rgba"},      {CL_ABGR, "rgba"},     {CL_sRGBA, "rgba"},
    {CL_sBGRA, "rgba"}, {CL_DEPTH, "r001"}, {CL_INTENSITY, "rrrr"}, {CL_LUMINANCE, "rrr1"}};

class Formats : public ImageTest {
 protected:
  static std::string accessor_of(cl_channel_type type) {
    if (type >= CL_SIGNED_INT8 && type <= CL_SIGNED_INT32) return "i";
    return type >= CL_UNSIGNED_INT8 && type <= CL_UNSIGNED_INT32 ? "ui" : "f";
  }

  /// Writes the colour to a row of pixels, expects a fill to do the same, and returns one pixel and its colour.
  std::pair<Bytes, Bits> store(const cl_image_format& format, const Bits& colour) {
    constexpr Triple kRow{19, 1, 1};
    const std::string accessor = accessor_of(format.image_channel_data_type);
    cl_kernel& kernel = kernels_[accessor];
    if (!kernel) {
      const std::string type = accessor == "f" ? "float4" : accessor + "nt4";
      kernel = kernel_of(kWriteThenRead, "-cl-std=CL3.0 -DTYPE=" + type + " -DREAD=read_image" + accessor +
                                             " -DWRITE=write_image" + accessor);
    }
    cl_mem written = image_of(format, shape(CL_MEM_OBJECT_IMAGE2D, kRow));
    cl_mem filled = image_of(format, shape(CL_MEM_OBJECT_IMAGE2D, kRow));
    cl_mem colours = buffer_of(std::vector(kRow[0], colour));
    set_arguments(kernel, written, colours);
    launch(kernel, {kRow[0]});
    fill(filled, colour.data(), kRow);
    EXPECT_EQ(pixels_of<std::uint8_t>(written, kRow), pixels_of<std::uint8_t>(filled, kRow));
    return {pixels_of<std::uint8_t>(written, {1, 1, 1}), read<Bits>(colours).front()};
  }

  Bytes pixel(cl_channel_order order, cl_channel_type type, const Colour& colour) {
    return store({order, type}, std::bit_cast<Bits>(colour)).first;
  }

  /// The red of each value that a channel of type `T` can have, in ascending order of the bits.
  template <typename T>
  std::vector<float> reds(cl_channel_order order, cl_channel_type type) {
    constexpr std::size_t kCount = std::size_t{1} << 8 * sizeof(T);
    std::vector<std::array<T, 4>> pixels(kCount);
    for (std::size_t i = 0; i < kCount; ++i) pixels[i][0] = static_cast<T>(i);
    cl_image_desc desc = shape(CL_MEM_OBJECT_IMAGE1D_BUFFER, {kCount});
    desc.mem_object = buffer_of(pixels);
    cl_mem result = buffer_of(std::vector<float>(kCount));
    cl_kernel kernel = kernel_of(R"(
      kernel void k(image1d_buffer_t image, global float* out) {
        out[get_global_id(0)] = read_imagef(image, (int)get_global_id(0)).x;
      })");
    set_arguments(kernel, image_of({order, type}, desc), result);
    launch(kernel, {kCount});
    return read<float>(result);
  }

  template <typename T>
  void expect_normalised(cl_channel_type type) {
    const std::vector<float> found = reds<T>(CL_RGBA, type);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const double exact = std::max(-1.0, static_cast<T>(i) / double{std::numeric_limits<T>::max()});
      const bool must_be_exact = exact == std::round(exact);
      ASSERT_NEAR(found[i], exact, must_be_exact ? 0 : std::ldexp(1.5, std::ilogb(exact) - 23)) << i;
    }
  }

 private:
  std::map<std::string, cl_kernel> kernels_;
};

// There are more formats than a kernel has variants, so the last ones run code that is not specialised.
TEST_F(Formats, EveryFormatGivesBackTheComponentsThatItHas) {
  std::vector<cl_image_format> formats(256);
  cl_uint count = 0;
  ASSERT_CL(clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, CL_MEM_OBJECT_IMAGE2D, formats.size(),
                                       formats.data(), &count));
  ASSERT_EQ(count, 92U);
  formats.resize(count);
  for (const cl_image_format& format : formats) {
    SCOPED_TRACE(testing::Message() << std::hex << format.image_channel_order << ' ' << format.image_channel_data_type);
    const bool is_float = accessor_of(format.image_channel_data_type) == "f";
    const Colour colour = is_float ? Colour{0.9F, 0.1F, 0.6F, 1 / 3.0F} : Colour{100, 3, 77, 5};
    Bits bits{100, 3, 77, 5};
    const Bits found = store(format, is_float ? std::bit_cast<Bits>(colour) : bits).second;
    for (std::size_t i = 0; i < found.size(); ++i) {
      const char source = kComponents.at(format.image_channel_order)[i];
      const std::size_t component = std::string_view("rgba").find(source);
      EXPECT_NEAR(is_float ? std::bit_cast<float>(found[i]) : found[i],
                  component < 4 ? colour[component] : source - '0', 0.5 / 31);
    }
  }
}

TEST_F(Formats, ChannelsLieInTheOrderOfTheName) {
  const Colour colour{1 / 255.0F, 2 / 255.0F, 3 / 255.0F, 4 / 255.0F};
  EXPECT_EQ(pixel(CL_BGRA, CL_UNORM_INT8, colour), (Bytes{3, 2, 1, 4}));
  EXPECT_EQ(pixel(CL_ARGB, CL_UNORM_INT8, colour), (Bytes{4, 1, 2, 3}));
  EXPECT_EQ(pixel(CL_ABGR, CL_UNORM_INT8, colour), (Bytes{4, 3, 2, 1}));
  EXPECT_EQ(pixel(CL_RA, CL_UNORM_INT8, colour), (Bytes{1, 4}));
}

TEST_F(Formats, PackedTypesHaveRedInTheHighestBits) {
  EXPECT_EQ(pixel(CL_RGB, CL_UNORM_SHORT_565, {1, 0, 1 / 31.0F, 1}), (Bytes{0x01, 0xF8}));
  EXPECT_EQ(pixel(CL_RGB, CL_UNORM_SHORT_555, {1, 0, 1 / 31.0F, 1}), (Bytes{0x01, 0x7C}));
  EXPECT_EQ(pixel(CL_RGB, CL_UNORM_INT_101010, {1, 0, 1 / 1023.0F, 1}), (Bytes{0x01, 0x00, 0xF0, 0x3F}));
  EXPECT_EQ(pixel(CL_RGBA, CL_UNORM_INT_101010_2, {1, 0, 0, 1 / 3.0F}), (Bytes{0x01, 0x00, 0xC0, 0xFF}));
}

TEST_F(Formats, WritesSaturateAndRoundToEven) {
  EXPECT_EQ(pixel(CL_RGBA, CL_UNORM_INT8, {NAN, -3, INFINITY, 0.5F}), (Bytes{0, 0, 255, 128}));
  EXPECT_EQ(pixel(CL_RGBA, CL_SNORM_INT8, {NAN, -3, INFINITY, -0.5F}), (Bytes{0, 0x80, 127, 0xC0}));
  EXPECT_EQ(pixel(CL_sRGBA, CL_UNORM_INT8, {NAN, 0.5F, 7, 0.5F}), (Bytes{0, 188, 255, 128}));
  EXPECT_EQ(pixel(CL_RG, CL_HALF_FLOAT, {1e9F, 1 + 0x3p-11F}), (Bytes{0x00, 0x7C, 0x02, 0x3C}));
  EXPECT_EQ(store({CL_RGBA, CL_SIGNED_INT8}, {-1000U, 1000, -5U, 5}).second, (Bits{-128U, 127, -5U, 5}));
  EXPECT_EQ(store({CL_RG, CL_UNSIGNED_INT16}, {-1U, 70000}).second, (Bits{65535, 65535, 0, 1}));
}

TEST_F(Formats, NormalisedValuesAreWithinTheirBound) {
  expect_normalised<std::uint8_t>(CL_UNORM_INT8);
  expect_normalised<std::int8_t>(CL_SNORM_INT8);
  expect_normalised<std::uint16_t>(CL_UNORM_INT16);
  expect_normalised<std::int16_t>(CL_SNORM_INT16);
}

TEST_F(Formats, SrgbIsCorrectlyRounded) {
  const std::vector<float> found = reds<std::uint8_t>(CL_sRGBA, CL_UNORM_INT8);
  for (std::size_t code = 0; code < found.size(); ++code) {
    const double c = static_cast<double>(code) / 255;
    EXPECT_EQ(found[code], static_cast<float>(c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4))) << code;
  }
}

}  // namespace
}  // namespace weft::test
