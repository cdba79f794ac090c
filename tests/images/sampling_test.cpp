// Addressing and filtering, against a model in double precision, and coordinates that are far out of range.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <span>

#include "tests/images/image_fixture.h"

namespace weft::test {
namespace {

struct Sampling {
  cl_bool normalized;
  cl_addressing_mode addressing;
  cl_filter_mode filter;
};

std::vector<Sampling> all_samplings() {
  std::vector<Sampling> all;
  for (const cl_filter_mode filter : {CL_FILTER_NEAREST, CL_FILTER_LINEAR}) {
    for (const cl_addressing_mode mode : {CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE})
      all.push_back({CL_FALSE, mode, filter});
    for (const cl_addressing_mode mode : {CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT})
      all.push_back({CL_TRUE, mode, filter});
  }
  return all;
}

/// The pixels along one axis that a sample takes, with their weights. The border is left out, as it is zero.
std::vector<std::pair<int, double>> taps(double coordinate, int size, const Sampling& sampling) {
  const bool is_linear = sampling.filter == CL_FILTER_LINEAR;
  const double u = coordinate * (sampling.normalized ? size : 1) - (is_linear ? 0.5 : 0);
  const double weight = is_linear ? u - std::floor(u) : 0;
  std::vector<std::pair<int, double>> result;
  for (const int step : {0, 1}) {
    int index = static_cast<int>(std::floor(u)) + step;
    const int phase = (index % (2 * size) + 2 * size) % (2 * size);
    if (sampling.addressing == CL_ADDRESS_CLAMP_TO_EDGE) index = std::clamp(index, 0, size - 1);
    if (sampling.addressing == CL_ADDRESS_REPEAT) index = phase % size;
    if (sampling.addressing == CL_ADDRESS_MIRRORED_REPEAT) index = std::min(phase, 2 * size - 1 - phase);
    if (index >= 0 && index < size) result.emplace_back(index, step == 0 ? 1 - weight : weight);
  }
  return result;
}

struct Geometry {
  cl_mem_object_type type;
  const char* options;
  Triple size;
};

constexpr auto kGeometries = std::to_array<Geometry>({
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "-DIMAGE=image1d_array_t -DAT=xz", {7, 1, 3}},
    {CL_MEM_OBJECT_IMAGE2D, "-DIMAGE=image2d_t -DAT=xy", {5, 4, 1}},
    {CL_MEM_OBJECT_IMAGE3D, "-DIMAGE=image3d_t -DAT=xyzw", {3, 1, 6}},
});

double model(const std::vector<float>& pixels, const Geometry& geometry, const Sampling& sampling, const Colour& at) {
  const auto along = [&](int axis) { return taps(at[axis], static_cast<int>(geometry.size[axis]), sampling); };
  const auto [width, height, depth] = geometry.size;
  const auto layer = static_cast<int>(std::clamp(std::rint(at[2]), 0.0F, static_cast<float>(depth - 1)));
  using Taps = std::vector<std::pair<int, double>>;
  double sum = 0;
  for (const auto& [z, c] : geometry.type == CL_MEM_OBJECT_IMAGE3D ? along(2) : Taps{{layer, 1}}) {
    for (const auto& [y, b] : geometry.type != CL_MEM_OBJECT_IMAGE1D_ARRAY ? along(1) : Taps{{0, 1}}) {
      for (const auto& [x, a] : along(0)) sum += a * b * c * pixels[(z * height + y) * width + x];
    }
  }
  return sum;
}

class Samplers : public ImageTest {
 protected:
  cl_sampler sampler_of(const Sampling& sampling) {
    return make(clCreateSampler, context, sampling.normalized, sampling.addressing, sampling.filter);
  }
};

TEST_F(Samplers, FollowTheModel) {
  std::mt19937 random(1);
  // Multiples of 1/64 keep the choice of pixels exact.
  const auto draw = [&] { return static_cast<float>(static_cast<int>(random() % 700) - 200) / 64 + 1.0F / 128; };
  std::vector<Colour> places(203);
  for (Colour& place : places) place = {draw(), draw(), draw()};
  cl_mem coordinates = buffer_of(places);
  cl_mem result = buffer_of(std::vector<float>(places.size()));

  for (const Geometry& geometry : kGeometries) {
    std::vector<float> pixels(geometry.size[0] * geometry.size[1] * geometry.size[2]);
    std::ranges::generate(pixels, draw);
    cl_mem image = image_of(kFloatR, shape(geometry.type, geometry.size), pixels.data());
    cl_kernel kernel = kernel_of(R"(
      kernel void k(IMAGE image, sampler_t sampler, global float4* at, global float* out) {
        out[get_global_id(0)] = read_imagef(image, sampler, at[get_global_id(0)].AT).x;
      })",
                                 geometry.options);
    for (const Sampling& sampling : all_samplings()) {
      set_arguments(kernel, image, sampler_of(sampling), coordinates, result);
      launch(kernel, {places.size()});
      const std::vector<float> found = read<float>(result);
      for (std::size_t i = 0; i < places.size(); ++i) {
        ASSERT_NEAR(found[i], model(pixels, geometry, sampling, places[i]), 1e-5)
            << geometry.options << std::hex << ", mode " << sampling.addressing << ", filter " << sampling.filter;
      }
    }
  }
}

TEST_F(Samplers, TheBorderIsOpaqueOnlyWithoutAnAlphaChannel) {
  cl_kernel kernel = kernel_of(R"(
    constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    kernel void k(image2d_t image, global float4* out) { *out = read_imagef(image, border, (int2)(0, -1)); })");
  for (const auto& [order, alpha] :
       {std::pair{CL_RG, 1.0F}, {CL_RA, 0.0F}, {CL_LUMINANCE, 1.0F}, {CL_INTENSITY, 0.0F}}) {
    Colour pixel{5, 6};
    cl_mem result = buffer_of(std::vector<Colour>(1));
    set_arguments(
        kernel,
        image_of({static_cast<cl_channel_order>(order), CL_FLOAT}, shape(CL_MEM_OBJECT_IMAGE2D, {1, 1}), &pixel),
        result);
    launch(kernel, {1});
    EXPECT_EQ(read<Colour>(result)[0], (Colour{0, 0, 0, alpha})) << order;
  }
}

TEST_F(Samplers, WildCoordinatesStayInsideTheImage) {
  const std::size_t page = getpagesize();
  constexpr std::size_t kGuard = std::size_t{1} << 34;
  auto* reserved =
      static_cast<char*>(mmap(nullptr, 2 * kGuard, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
  ASSERT_EQ(mprotect(reserved + kGuard, page, PROT_READ | PROT_WRITE), 0);
  const std::span pixels(reinterpret_cast<float*>(reserved + kGuard), page / sizeof(float));
  std::ranges::fill(pixels, 2.0F);
  cl_mem image = image_of(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D, {pixels.size() / 4, 4}), pixels.data());

  const std::vector<float> wild{NAN, INFINITY, -INFINITY, 3e9F, -3e9F, -1, 1e38F, 4096, -1e-30F};
  cl_mem result = buffer_of(std::vector<float>(wild.size() * wild.size()));
  cl_kernel kernel = kernel_of(R"(
    kernel void k(image2d_t in, write_only image2d_t out, sampler_t sampler, global float* wild, global float* sums) {
      const float2 at = (float2)(wild[get_global_id(0)], wild[get_global_id(1)]);
      const int2 index = convert_int2_sat(at) | (int2)(1 << 12, 0);
      sums[get_global_id(1) * get_global_size(0) + get_global_id(0)] =
          read_imagef(in, sampler, at).x + read_imagef(in, sampler, index).x + read_imagef(in, index).x;
      write_imagef(out, index, 9.0f);
    })");
  for (const cl_addressing_mode mode : {CL_ADDRESS_NONE, CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT}) {
    set_arguments(kernel, image, image, sampler_of({CL_TRUE, mode, CL_FILTER_LINEAR}), buffer_of(wild), result);
    launch(kernel, {wild.size(), wild.size()});
    EXPECT_EQ(read<float>(result), std::vector(wild.size() * wild.size(), 6.0F));
  }
  EXPECT_EQ(std::ranges::count(pixels, 2.0F), pixels.size());
  munmap(reserved, 2 * kGuard);
}

TEST_F(Samplers, NeighboursAreRightAtTheEdgesWithOddGroups) {
  constexpr Triple kSize{39, 10, 1};
  std::vector<float> pixels(kSize[0] * kSize[1]);
  std::iota(pixels.begin(), pixels.end(), 1.0F);
  cl_mem out = image_of(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D, kSize));
  cl_kernel kernel = kernel_of(R"(
    kernel void k(image2d_t in, sampler_t sampler, write_only image2d_t out) {
      const int2 at = (int2)(get_global_id(0), get_global_id(1));
      write_imagef(out, at, read_imagef(in, sampler, at + (int2)(-2, 1)) - read_imagef(in, sampler, at + (int2)(3, -1)));
    })");
  for (const cl_addressing_mode mode : {CL_ADDRESS_CLAMP, CL_ADDRESS_CLAMP_TO_EDGE}) {
    const Sampling sampling{CL_FALSE, mode, CL_FILTER_NEAREST};
    set_arguments(kernel, image_of(kFloatR, shape(CL_MEM_OBJECT_IMAGE2D, kSize), pixels.data()), sampler_of(sampling),
                  out);
    launch(kernel, {kSize[0], kSize[1]}, {13, 5});
    const std::vector<float> found = pixels_of<float>(out, kSize);
    for (std::size_t i = 0; i < found.size(); ++i) {
      const auto [y, x] = std::div(static_cast<int>(i), static_cast<int>(kSize[0]));
      const auto at = [&](int column, int row) {
        return model(pixels, {CL_MEM_OBJECT_IMAGE2D, "", kSize}, sampling,
                     {static_cast<float>(column), static_cast<float>(row)});
      };
      ASSERT_EQ(found[i], at(x - 2, y + 1) - at(x + 3, y - 1)) << x << ", " << y;
    }
  }
}

TEST_F(Samplers, ImagesMayExceedFourGigabytes) {
  constexpr Triple kSize{32768, 32768, 1};
  constexpr std::size_t kBytes = kSize[0] * kSize[1] * 2 * sizeof(float);
  void* pixels = mmap(nullptr, kBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  ASSERT_NE(pixels, MAP_FAILED);
  cl_mem image = image_of({CL_RG, CL_FLOAT}, shape(CL_MEM_OBJECT_IMAGE2D, kSize), pixels);
  fill(image, Colour{1, 2}.data(), {16, 1, 1}, {0, 20000, 0});
  cl_kernel kernel = kernel_of(R"(
    kernel void k(image2d_t in, write_only image2d_t out) {
      const int x = get_global_id(0);
      write_imagef(out, get_image_dim(out) - (int2)(x + 1, 1), read_imagef(in, (int2)(x, 20000)) + x);
    })");
  set_arguments(kernel, image, image);
  launch(kernel, {16});
  EXPECT_EQ(pixels_of<float>(image, {2, 1, 1}, {kSize[0] - 2, kSize[1] - 1, 0}), (std::vector<float>{2, 3, 1, 2}));
  munmap(pixels, kBytes);
}

TEST_F(Samplers, AnswerQueriesAndRefuseBadProperties) {
  cl_sampler plain = make(clCreateSamplerWithProperties, context, nullptr);
  EXPECT_EQ(info<cl_bool>(clGetSamplerInfo, plain, CL_SAMPLER_NORMALIZED_COORDS), CL_TRUE);
  EXPECT_EQ(info<cl_addressing_mode>(clGetSamplerInfo, plain, CL_SAMPLER_ADDRESSING_MODE), CL_ADDRESS_CLAMP);
  const std::vector<cl_sampler_properties> linear{CL_SAMPLER_FILTER_MODE, CL_FILTER_LINEAR, 0};
  cl_sampler sampler = make(clCreateSamplerWithProperties, context, linear.data());
  EXPECT_EQ(info_list<cl_sampler_properties>(clGetSamplerInfo, sampler, CL_SAMPLER_PROPERTIES), linear);
  EXPECT_EQ(error_of(clCreateSampler, context, CL_TRUE, CL_FILTER_LINEAR, CL_FILTER_LINEAR), CL_INVALID_VALUE);
  EXPECT_EQ(error_of(clCreateSampler, context, 2, CL_ADDRESS_NONE, CL_FILTER_LINEAR), CL_INVALID_VALUE);
}

}  // namespace
}  // namespace weft::test
