// RUN: weft-opt -S --cpu=x86-64 %s | FileCheck %s --check-prefixes=CHECK,SSE2
// RUN: weft-opt -S --cpu=znver3 %s | FileCheck %s --check-prefixes=CHECK,AVX2
// RUN: weft-opt -S --cpu=skylake-avx512 %s | FileCheck %s --check-prefixes=CHECK,AVX512
// RUN: weft-opt -S --cpu=znver4 --group=16 %s | FileCheck %s --check-prefix=SLOW
// RUN: weft-opt -S --cpu=icelake-server --group=16 %s | FileCheck %s --check-prefix=SLOW
// RUN: weft-opt -S --cpu=sapphirerapids --group=16 %s | FileCheck %s --check-prefix=FAST
// RUN: weft-opt -S --triple=aarch64-linux-gnu --cpu=neoverse-n1 %s | FileCheck %s --check-prefixes=CHECK,NEON

// CHECK-LABEL: kernel scale
// SSE2: mulps {{.*}}%xmm
// AVX2: vfmadd{{.*}}%ymm
// AVX512: vfmadd{{.*}}%zmm
// NEON: fmla v{{[0-9]+}}.4s
kernel void scale(global float* y, global const float* x, float a, int n) {
  int i = get_global_id(0);
  if (i < n) y[i] += a * x[i];
}

// CHECK-LABEL: kernel threshold
// AVX2: vmaskmovps
// AVX512: vmovups %zmm{{.*}}{%k
// NEON: fcmgt v{{[0-9]+}}.4s
kernel void threshold(global float* y, global const float* x) {
  size_t i = get_global_id(0);
  if (x[i] > 1) y[i] = x[i];
}

// CHECK-LABEL: kernel exponential
// CHECK-NOT: {{[[:space:]](callq|bl)[[:space:]]}}
// SSE2: mulps
// AVX2: vfmadd{{.*}}%ymm
// AVX512: vfmadd{{.*}}%zmm
// NEON: fmla v{{[0-9]+}}.4s
kernel void exponential(global float* y) { y[get_global_id(0)] = exp(y[get_global_id(0)]); }

// CHECK-LABEL: kernel look_up
// SLOW-LABEL: kernel look_up
// SLOW-NOT: vgather
// FAST-LABEL: kernel look_up
// FAST: vgatherdps
kernel void look_up(global float* y, global const float* table, global const int* x) {
  y[get_global_id(0)] = table[x[get_global_id(0)]];
}
