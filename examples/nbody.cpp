// The gravity between all pairs of 16,384 bodies, by a kernel written as for a GPU, checked against host code.
#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "example.h"

namespace {

constexpr int kBodies = 16384;
constexpr int kTile = 128;
constexpr float kSoftening = 0.01F;

constexpr const char* kSource = R"(
// A body is its position and its mass. Each work-group walks over all bodies, a tile at a time.
kernel void accelerate(global const float4* bodies, global float4* accelerations, local float4* tile, float softening) {
  float3 position = bodies[get_global_id(0)].xyz, sum = 0;
  for (int first = 0; first < get_global_size(0); first += get_local_size(0)) {
    tile[get_local_id(0)] = bodies[first + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = 0; j < get_local_size(0); j++) {
      float3 d = tile[j].xyz - position;
      float inverse = rsqrt(dot(d, d) + softening);
      sum += d * (tile[j].w * inverse * inverse * inverse);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  accelerations[get_global_id(0)] = (float4)(sum, 0);
})";

std::array<double, 3> acceleration_on_host(const std::vector<float>& bodies, int i) {
  std::array<double, 3> sum{};
  for (int j = 0; j < kBodies; ++j) {
    std::array<double, 3> d{};
    for (int k = 0; k < 3; ++k) d[k] = bodies[4 * j + k] - bodies[4 * i + k];
    const double weight = bodies[4 * j + 3] * std::pow(d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + kSoftening, -1.5);
    for (int k = 0; k < 3; ++k) sum[k] += d[k] * weight;
  }
  return sum;
}

bool simulate() {
  example::print_device(example::first_device());
  std::vector<float> bodies = example::random_values(4 * kBodies, 1);
  for (int i = 0; i < kBodies; ++i) bodies[4 * i + 3] = (1 + bodies[4 * i + 3]) / kBodies;
  std::vector<float> accelerations(bodies.size());
  const cl::Buffer input = example::buffer_of(bodies), output = example::buffer_of(accelerations);

  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::LocalSpaceArg, float> accelerate(cl::Program(kSource, true),
                                                                                 "accelerate");
  double seconds = INFINITY;
  for (int round = 0; round < 5; ++round) {
    const auto start = std::chrono::steady_clock::now();
    accelerate({cl::NDRange(kBodies), cl::NDRange(kTile)}, input, output, cl::Local(kTile * sizeof(cl_float4)),
               kSoftening)
        .wait();
    seconds = std::min(seconds, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  cl::copy(output, accelerations.begin(), accelerations.end());

  int checked = 0, wrong = 0;
  for (int i = 0; i < kBodies; i += 61, ++checked) {
    const auto [x, y, z] = acceleration_on_host(bodies, i);
    const float* got = &accelerations[4 * i];
    wrong += !(std::hypot(got[0] - x, got[1] - y, got[2] - z) < 1e-4);
  }
  std::printf("%d bodies: %.1f ms a step, %.2f billion interactions a second\n", kBodies, seconds * 1e3,
              1e-9 * kBodies * kBodies / seconds);
  std::printf("%d of %d checked bodies agree with the host\n", checked - wrong, checked);
  return wrong == 0;
}

}  // namespace

int main() { return example::run(simulate); }
