// The lanes past a short group are cleared from a mask by an instruction that no spill can take for a copy.
// RUN: weft-opt -S --cpu=skylake-avx512 --width=16 --group=8 %s | FileCheck %s --implicit-check-not='kmov{{[bwd]}} %k{{.}}, %k'

// CHECK: kandb [[MASK:%k.]], [[MASK]], %k
kernel void either(global int* out, global const int* in, int n) {
  const int id = get_global_id(0) + get_local_id(0);
  bool chosen = id % 5 == 0;
  if (n > 3) {
    out[n] = in[n];
    chosen = id % 7 == 1;
  }
  if (chosen) out[get_global_id(0)] = n;
}
