// RUN: weft-opt --group=64 %s | FileCheck %s --implicit-check-not=masked.gather

// CHECK-LABEL: kernel exchange
// CHECK: load <8 x i32>
kernel void exchange(global int* out, global const int* in, int distance) {
  int i = get_global_id(0);
  out[i] = in[i ^ distance];
}

// CHECK-LABEL: kernel packed_pixels
// CHECK: load <{{24|48|96|192}} x i8>
kernel void packed_pixels(global uchar* grey, global const uchar* rgb) {
  int i = get_global_id(0);
  grey[i] = (rgb[3 * i] + rgb[3 * i + 1] + rgb[3 * i + 2]) / 3;
}

// CHECK-LABEL: kernel own_row
// CHECK: load <4 x float>
kernel void own_row(global float* sums, global const float* rows, int length) {
  float sum = 0;
  for (int j = 0; j < 4 * length; j++) sum += rows[get_global_id(0) * 100 + j];
  sums[get_global_id(0)] = sum;
}
