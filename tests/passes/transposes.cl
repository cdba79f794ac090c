// RUN: weft-opt -S --width=8 --group=64 %s | FileCheck %s --implicit-check-not=vblendps --implicit-check-not=vpblendw
// RUN: weft-opt -S --width=8 --group=64 --triple=aarch64-linux-gnu --cpu=neoverse-n1 %s | FileCheck %s --check-prefix=NEON
// NEON: kernel load_each_twice

// CHECK-LABEL: kernel store_floats
// CHECK-COUNT-8: vunpck
// CHECK-NOT: vunpck
kernel void store_floats(global float* in, global float4* out) {
  const int i = get_global_id(0);
  out[i] = (float4)(in[i], in[i + 1000], in[i + 2000], in[i + 3000]);
}

// Pairs of shorts move as words.
// CHECK-LABEL: kernel load_shorts
// CHECK-COUNT-2: vshufps
kernel void load_shorts(global short4* in, global int* out) {
  const short4 v = in[get_global_id(0)];
  out[get_global_id(0)] = (v.x ^ v.y) + (v.z & v.w);
}

// CHECK-LABEL: kernel load_each_twice
// CHECK-NOT: vinsertps
// CHECK: vperm
// CHECK-NOT: vinsertps
kernel void load_each_twice(global float* in, global float* out, int row) {
  const int x = get_global_id(0);
  out[x] = in[row + x / 2];
}
