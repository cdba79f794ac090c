// RUN: weft-opt --width=1 %s | FileCheck %s
// RUN: weft-opt --width=2 %s | FileCheck %s --check-prefix=TILE

// CHECK-LABEL: kernel any_equal
// CHECK: icmp eq <8 x i32>
// CHECK: bitcast <8 x i1> {{.*}} to i8
// TILE-LABEL: kernel any_equal
// TILE: bitcast <16 x i1> {{.*}} to <2 x i8>
kernel void any_equal(global int* out, global const uint8* in, uint key) {
  uint8 v = in[get_global_id(0)];
  for (int i = 0; i < 8; i++) v = v * v + key;
  if (v.s0 == key || v.s1 == key || v.s2 == key || v.s3 == key || v.s4 == key || v.s5 == key ||
      v.s6 == key || v.s7 == key)
    out[get_global_id(0)] = 1;
}

// CHECK-LABEL: kernel all_less
// CHECK: fcmp olt <8 x float>
// CHECK: icmp eq i8 {{.*}}, -1
// TILE-LABEL: kernel all_less
kernel void all_less(global int* out, global const float8* in) {
  const float8 a = in[get_global_id(0)], b = a * a;
  if (a.s0 < b.s0 && a.s1 < b.s1 && a.s2 < b.s2 && a.s3 < b.s3 && a.s4 < b.s4 && a.s5 < b.s5 &&
      a.s6 < b.s6 && a.s7 < b.s7)
    out[get_global_id(0)] = 1;
}

// CHECK-LABEL: kernel one_differs
// CHECK-NOT: icmp eq <8 x i32>
kernel void one_differs(global int* out, global const uint8* in, uint key) {
  const uint8 v = in[get_global_id(0)];
  if (v.s0 == key || v.s1 == key || v.s2 == key || v.s3 == key || v.s4 == key || v.s5 == key ||
      v.s6 == key || v.s7 > key)
    out[get_global_id(0)] = 1;
}
