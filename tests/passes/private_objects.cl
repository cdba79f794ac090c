// RUN: weft-opt --width=8 --group=64 %s | FileCheck %s

// CHECK-LABEL: kernel uniform_index
// CHECK-NOT: gather
// CHECK: store <8 x i32>
// CHECK-NOT: gather
kernel void uniform_index(global int* out, int n) {
  int row[40];
  for (int i = 0; i < n; i++) row[i] = i * get_global_id(0);
  out[get_global_id(0)] = row[n / 2];
}
