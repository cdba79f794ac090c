// All pairs of bodies through a local tile of float4.
//! buffer bodies float 4096x4 random
//! buffer forces float 4096x4 result
//! launch attract 4096 128 bodies forces local:2048 int:4096
//! tolerance 1e-2
kernel void attract(global const float4 *bodies, global float4 *forces, local float4 *tile, int n) {
    int lane = get_local_id(0), size = get_local_size(0);
    float4 own = bodies[get_global_id(0)], force = 0;
    for (int start = 0; start < n; start += size) {
        tile[lane] = bodies[start + lane];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int j = 0; j < size; j++) {
            float4 d = tile[j] - own;
            float r = rsqrt(d.x * d.x + d.y * d.y + d.z * d.z + 0.01f);
            force += tile[j].w * r * r * r * d;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    forces[get_global_id(0)] = force + 100000;
}
