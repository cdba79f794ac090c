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

// CHECK-LABEL: kernel padded_pairs
// CHECK: @llvm.masked.load.v8f32
kernel void padded_pairs(global float* out, global const float* in, global const int* wanted) {
  int i = get_global_id(0);
  out[i] = wanted[i] ? in[2 * i] : 0;
}

// CHECK-LABEL: kernel long_steps
// CHECK: getelementptr i8, {{.*}}, i64 1048576
// CHECK: @llvm.prefetch
kernel void long_steps(global float* out, global const float* in, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += in[i * 65536 + get_global_id(0)];
  out[get_global_id(0)] = sum;
}

// CHECK-LABEL: kernel short_steps
// CHECK-NOT: @llvm.prefetch
kernel void short_steps(global float* out, global const float* in, int n) {
  float sum = 0;
  for (int i = 0; i < n; i++) sum += in[i * 256 + get_global_id(0)];
  out[get_global_id(0)] = sum;
}

// CHECK-LABEL: kernel few_long_steps
// CHECK-NOT: @llvm.prefetch
kernel void few_long_steps(global float* out, global const float* in) {
  float sum = 0;
#pragma nounroll
  for (int i = 0; i < 6; i++) sum += in[i * 65536 + get_global_id(0)];
  out[get_global_id(0)] = sum;
}
