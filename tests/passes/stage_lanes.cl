// RUN: weft-opt --group=64 --width=16 %s | FileCheck %s

// CHECK-LABEL: kernel count
// CHECK: store volatile <16 x i8>
// CHECK-COUNT-16: load i8
kernel void count(local uint* bins, global const uchar* bytes) { atomic_inc(&bins[bytes[get_global_id(0)]]); }

// CHECK-LABEL: kernel look_up
// CHECK-NOT: store volatile
kernel void look_up(global uchar* out, global const uchar* table, global const uchar* bytes) {
  out[get_global_id(0)] = table[bytes[get_global_id(0)]];
}
