// RUN: weft-opt --width=8 --group=64 %s | FileCheck %s

// CHECK-LABEL: kernel reloads
// CHECK: sqrt.v8f32
kernel void reloads(volatile global int* sums, global float* in) {
  const float x = sqrt(in[get_global_id(0)]);
  int seen;
  do {
    seen = *sums;
  } while (atomic_cmpxchg(sums, seen, as_int(as_float(seen) + x)) != seen);
}

// CHECK-LABEL: kernel unions
// CHECK: sqrt.v8f32
kernel void unions(volatile global float* sums, global float* in) {
  const float x = sqrt(in[get_global_id(0)]);
  union { uint bits; float value; } next, expected, current;
  current.value = *sums;
  do {
    expected.value = current.value;
    next.value = expected.value + x;
    current.bits = atomic_cmpxchg((volatile global uint*)sums, expected.bits, next.bits);
  } while (current.bits != expected.bits);
}

// CHECK-LABEL: kernel c11
// CHECK: sqrt.v8f32
kernel void c11(global atomic_float* sums, global float* in) {
  const float x = sqrt(in[get_global_id(0)]);
  float seen = atomic_load_explicit(sums, memory_order_relaxed, memory_scope_work_group);
  while (!atomic_compare_exchange_weak_explicit(sums, &seen, seen + x, memory_order_relaxed, memory_order_relaxed,
                                                memory_scope_work_group)) {}
}

// CHECK-LABEL: kernel semaphore
// CHECK-NOT: <8 x float>
kernel void semaphore(volatile global int* count, global float* data) {
  for (;;) {
    const int seen = *count;
    if (seen > 0 && atomic_cmpxchg(count, seen, seen - 1) == seen) break;
  }
  data[get_global_id(0)] *= 3;
  atomic_inc(count);
}
