// RUN: weft-opt --width=8 --group=64 %s | FileCheck %s
// RUN: weft-opt --width=8 --group=64 -S %s | FileCheck %s --check-prefix=ASM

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

// Constants from anywhere in the index end up in the addressing mode.
// ASM-LABEL: kernel near_rows
// ASM: vmovups ([[AT:%[a-z0-9]+,%[a-z0-9]+(,4)?]]), %ymm
// ASM: vaddps 132([[AT]])
kernel void near_rows(global float* in, global float* out, uint start, long skip) {
  uint x = start + get_global_id(0);
  out[get_global_id(0)] = in[skip + (int)x] + in[skip + (int)(x + 32) + 1];
}
