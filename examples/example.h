// What the examples share: the first OpenCL device, a program built for it, and errors that say what went wrong.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <cstdio>
#include <random>
#include <vector>

namespace example {

/// It also becomes the default of the C++ bindings, which make the context and the queue.
inline cl::Device first_device() {
  std::vector<cl::Device> devices;
  cl::Platform::getDefault().getDevices(CL_DEVICE_TYPE_ALL, &devices);
  return cl::Context::setDefault(cl::Context(devices.at(0))).getInfo<CL_CONTEXT_DEVICES>().at(0);
}

inline void print_device(const cl::Device& device) {
  std::printf("Device: %s, %u compute units, %s\n", device.getInfo<CL_DEVICE_NAME>().c_str(),
              device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(), device.getInfo<CL_DEVICE_VERSION>().c_str());
}

inline cl::Buffer buffer_of(std::vector<float>& values) {
  return {CL_MEM_COPY_HOST_PTR, values.size() * sizeof(float), values.data()};
}

inline std::vector<float> random_values(std::size_t count, float bound) {
  static std::mt19937 generator(1);
  std::vector<float> values(count);
  for (float& value : values) value = std::uniform_real_distribution(-bound, bound)(generator);
  return values;
}

/// The exit status of `body`, which tells whether its results were right.
inline int run(bool (*body)()) {
  try {
    return body() ? 0 : 1;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::fputs(log.c_str(), stderr);
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "%s failed with error %d\n", error.what(), error.err());
  }
  return 1;
}

}  // namespace example
