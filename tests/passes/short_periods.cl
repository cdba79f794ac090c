// RUN: weft-opt --cpu=skylake-avx512 --group=192 %s | FileCheck %s

// Sixteen lanes would often straddle two pixels of 24 channels, and eight never do.
// CHECK: load <8 x float>
kernel void per_channel(global float* out, global const float* in, global const float* weights) {
  int id = get_global_id(0), channel = id % 24, pixel = id / 24;
  float sum = 0;
  for (int i = 0; i < 9; i++) sum += in[(pixel + i * 5) * 32 + channel] * weights[i * 24 + channel];
  out[id] = sum;
}
