// RUN: weft-opt --width=8 --group=64 %s | FileCheck %s

// The old value must be read before the new one is stored, wherever it is blended into the result.
// CHECK: = call {{.*}} @llvm.masked.load
// CHECK: store <8 x i32>
// CHECK-NOT: = call {{.*}} @llvm.masked.load
kernel void swap(global int* a, global int* b) {
  int i = get_global_id(0), kept = b[i];
  if (kept > 0) {
    int old = a[i];
    a[i] = kept;
    kept = old;
  }
  b[i] = kept;
}
