// The forward pass of a small convolutional network with random weights, in OpenCL 1.2, checked against host code.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "example.h"

namespace {

constexpr int kBatch = 8;
constexpr int kSide = 32;
constexpr int kChannels[] = {3, 16, 32};
constexpr int kClasses = 10;

constexpr const char* kSource = R"(
// Tensors are laid out as picture, channel, row, column. Dimension 2 counts the channels of all pictures.
kernel void convolve_and_rectify(global const float* in, global const float* weights, global float* out, int inputs,
                                 int outputs) {
  int x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);
  int picture = get_global_id(2) / outputs, channel = get_global_id(2) % outputs;
  float sum = 0;
  for (int c = 0; c < inputs; c++)
    for (int tap = 0; tap < 9; tap++) {
      int u = x + tap % 3 - 1, v = y + tap / 3 - 1;
      if (u >= 0 && u < side && v >= 0 && v < side)
        sum += in[((picture * inputs + c) * side + v) * side + u] * weights[(channel * inputs + c) * 9 + tap];
    }
  out[(get_global_id(2) * side + y) * side + x] = fmax(sum, 0);
}

kernel void pool(global const float* in, global float* out) {
  int x = get_global_id(0), row = get_global_id(1), side = get_global_size(0);
  float2 larger = fmax(vload2(2 * row * side + x, in), vload2((2 * row + 1) * side + x, in));
  out[row * side + x] = fmax(larger.x, larger.y);
}

// A work-group for each picture, and a work-item for each class.
kernel void classify(global const float* in, global const float* weights, global float* out, local float* scores,
                     int features) {
  int own = get_local_id(0);
  float score = 0, total = 0;
  for (int i = 0; i < features; i++) score += in[get_group_id(0) * features + i] * weights[own * features + i];
  scores[own] = score;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int other = 0; other < get_local_size(0); other++) total += exp(scores[other] - score);
  out[get_global_id(0)] = 1 / total;
})";

using Tensor = std::vector<float>;

struct Network {
  Tensor filters[2];
  Tensor classifier;
};

constexpr int kFeatures = kChannels[2] * (kSide / 4) * (kSide / 4);

Tensor forward_on_device(Network& network, Tensor& pictures) {
  const cl::Program program(kSource, true);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, int, int> convolve(program, "convolve_and_rectify");
  cl::KernelFunctor<cl::Buffer, cl::Buffer> pool(program, "pool");
  cl::KernelFunctor<cl::Buffer, cl::Buffer, cl::Buffer, cl::LocalSpaceArg, int> classify(program, "classify");

  cl::Buffer tensor = example::buffer_of(pictures);
  for (int layer = 0, side = kSide; layer < 2; ++layer, side /= 2) {
    const int planes = kBatch * kChannels[layer + 1];
    const cl::Buffer convolved(CL_MEM_READ_WRITE, sizeof(float) * planes * side * side);
    convolve({cl::NDRange(side, side, planes)}, tensor, example::buffer_of(network.filters[layer]), convolved,
             kChannels[layer], kChannels[layer + 1]);
    tensor = cl::Buffer(CL_MEM_READ_WRITE, sizeof(float) * planes * side * side / 4);
    pool({cl::NDRange(side / 2, planes * side / 2)}, convolved, tensor);
  }
  Tensor probabilities(kBatch * kClasses);
  const cl::Buffer result = example::buffer_of(probabilities);
  classify({cl::NDRange(probabilities.size()), cl::NDRange(kClasses)}, tensor, example::buffer_of(network.classifier),
           result, cl::Local(kClasses * sizeof(float)), kFeatures);
  cl::copy(result, probabilities.begin(), probabilities.end());
  return probabilities;
}

/// Convolves, rectifies and pools one picture.
Tensor layer_on_host(const Tensor& in, const Tensor& filters, int inputs, int outputs, int side) {
  Tensor out(outputs * side * side / 4);
  for (int channel = 0; channel < outputs; ++channel) {
    for (int pixel = 0; pixel < side * side; ++pixel) {
      const int x = pixel % side, y = pixel / side;
      float sum = 0;
      for (int tap = 0; tap < inputs * 9; ++tap) {
        const int u = x + tap % 3 - 1, v = y + tap / 3 % 3 - 1;
        if (std::min(u, v) < 0 || std::max(u, v) >= side) continue;
        sum += in[(tap / 9 * side + v) * side + u] * filters[channel * inputs * 9 + tap];
      }
      float& pooled = out[(channel * side / 2 + y / 2) * side / 2 + x / 2];
      pooled = std::max(pooled, sum);
    }
  }
  return out;
}

Tensor forward_on_host(const Network& network, Tensor picture) {
  for (int layer = 0; layer < 2; ++layer) {
    picture = layer_on_host(picture, network.filters[layer], kChannels[layer], kChannels[layer + 1], kSide >> layer);
  }
  Tensor odds(kClasses);
  for (int c = 0; c < kClasses; ++c) {
    odds[c] = std::exp(std::inner_product(picture.begin(), picture.end(), &network.classifier[c * kFeatures], 0.0F));
  }
  const float total = std::reduce(odds.begin(), odds.end());
  for (float& value : odds) value /= total;
  return odds;
}

bool infer() {
  example::print_device(example::first_device());
  constexpr int kPictureSize = kChannels[0] * kSide * kSide;
  Network network{{example::random_values(kChannels[1] * kChannels[0] * 9, 0.4F),
                   example::random_values(kChannels[2] * kChannels[1] * 9, 0.2F)},
                  example::random_values(kClasses * kFeatures, 0.03F)};
  Tensor pictures = example::random_values(kBatch * kPictureSize, 1);
  const Tensor probabilities = forward_on_device(network, pictures);

  bool all_agree = true;
  for (int picture = 0; picture < kBatch; ++picture) {
    const auto pixels = pictures.begin() + picture * kPictureSize;
    const Tensor expected = forward_on_host(network, {pixels, pixels + kPictureSize});
    const float* got = &probabilities[picture * kClasses];
    const bool agrees =
        std::equal(expected.begin(), expected.end(), got, [](float a, float b) { return std::abs(a - b) < 1e-4F; });
    const float* best = std::max_element(got, got + kClasses);
    std::printf("picture %d: class %td with probability %.3f, %s the host\n", picture, best - got, *best,
                agrees ? "as on" : "UNLIKE");
    all_agree = all_agree && agrees;
  }
  return all_agree;
}

}  // namespace

int main() { return example::run(infer); }
