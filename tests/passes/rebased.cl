// RUN: weft-opt --width=8 --group=64 %s | FileCheck %s

// CHECK-LABEL: kernel moving_pointer
// CHECK-NOT: gather
// CHECK: load <8 x float>
// CHECK-NOT: gather
kernel void moving_pointer(global float* in, global float* out, int pitch, int rows, uint start) {
  float sum = 0;
  for (int row = 0; row < rows; row++) {
    start = start * 3 + 1;
    sum += in[(long)row * pitch + (int)(start + (uint)get_global_id(0))];
  }
  out[get_global_id(0)] = sum;
}
