// RUN: weft-opt --width=8 --group=8 %s | FileCheck %s

// CHECK-LABEL: kernel by_components
// CHECK: phi <8 x float>
// CHECK-NOT: load <32 x float>
// CHECK-COUNT-2: load <8 x float>
kernel void by_components(global float4* in, global float* out, int n) {
  local float4 tile[64];
  const int id = get_local_id(0);
  tile[id] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  float sum = 0;
  for (int i = 0; i < n; i++) {
    const float4 next = tile[8 * i + id];
    sum += next.x * next.w;
  }
  out[id] = sum;
}

// CHECK-LABEL: kernel whole
// CHECK: load <32 x float>, ptr addrspace(3)
kernel void whole(global float4* in, int n) {
  local float4 tile[64];
  const int id = get_local_id(0);
  tile[id] = in[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  float4 sum = 0;
  for (int i = 0; i < n; i++) sum += tile[8 * i + id];
  in[id] = sum;
}

// A volatile private variable keeps its stride across a barrier.
// CHECK-LABEL: kernel volatile_id
// CHECK-NOT: extractelement
// CHECK: load <8 x float>
// CHECK-NOT: extractelement
kernel void volatile_id(global float* in, global float* out) {
  volatile int id = get_local_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = in[id];
}
