// RUN: weft-opt --group=16,16 %s | FileCheck %s
// RUN: weft-opt --group=16,16 -S %s | FileCheck %s --check-prefix=ASM

// CHECK-LABEL: kernel down_the_columns
// CHECK: @llvm.prefetch
kernel void down_the_columns(global float* out, int n) {
  out[(get_group_id(0) * 16 + get_local_id(1)) * n + get_group_id(1) * 16 + get_local_id(0)] = 1;
}

// CHECK-LABEL: kernel rows_first
// CHECK-NOT: insertelement {{.*}} i64 1
// CHECK: store <{{8|16}} x float>
kernel void rows_first(global float* a, int n) { a[get_global_id(0) * n + get_global_id(1)] *= 2; }

// Sixteen sums and their operands are more than sixteen registers, but half of them at a time are not.
// ASM-LABEL: kernel outer_product
// ASM: vfmadd
// ASM-NOT: %ymm{{.*}}Spill
kernel void outer_product(global float* out, local const float* a, local const float* b) {
  int x = get_local_id(0), y = get_local_id(1);
  float sum[4][4] = {{0}};
  for (int k = 0; k < 8; k++)
    for (int i = 0; i < 4; i++)
      for (int j = 0; j < 4; j++) sum[i][j] += a[(y + 16 * i) * 8 + k] * b[k * 64 + x + 16 * j];
  for (int i = 0; i < 4; i++)
    for (int j = 0; j < 4; j++) out[(y + 16 * i) * 64 + x + 16 * j] = sum[i][j];
}

// The sums of a tile stay in registers.
// ASM-LABEL: kernel product
kernel void product(global float* out, global const float* a, global const float* b, int n) {
  int x = get_global_id(0), y = get_global_id(1);
  float sum = 0;
  for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
  out[y * n + x] = sum;
}
// ASM: vfmadd
// ASM-NOT: %ymm{{.*}}Spill

// Lanes along y would all hold a row that passes the test, however rarely one does.
// CHECK-LABEL: kernel every_nth_row
// CHECK-NOT: gather
// CHECK: load <{{8|16}} x float>
// CHECK-NOT: gather
// ASM-LABEL: kernel every_nth_row
kernel void every_nth_row(local float* tile, int n) {
  int x = get_local_id(0), y = get_local_id(1);
  if (y % n == 0) tile[y * 16 + x] += tile[(y + 1) * 16 + x];
}

// Chains that need nothing else may fill every register.
// CHECK-LABEL: kernel two_chains
// ASM-LABEL: kernel two_chains
// ASM: vfmadd{{.*}}%ymm15
kernel void two_chains(global float* out, float x) {
  float y = get_global_id(0) + get_global_id(1);
  for (int i = 0; i < 1000; i++) {
    x = mad(y, x, y);
    y = mad(x, y, x);
  }
  out[get_global_id(1) * 4096 + get_global_id(0)] = y;
}
