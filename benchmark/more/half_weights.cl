// A matrix of halves times a vector: one group for each row, four columns at a time.
//! buffer weights uint 2048x2048 random
//! buffer x float 4096 random
//! buffer y float 2048 result
//! setup make_weights 4194304 auto weights
//! launch matvec 131072 64 weights x y int:1024
//! tolerance 1e-4
kernel void make_weights(global uint *weights) { weights[get_global_id(0)] = weights[get_global_id(0)] & 0x03ff03ff | 0x38003800; }

kernel void matvec(global const half *weights, global const float4 *x, global float *y, int quads) {
    local float sums[64];
    int lane = get_local_id(0), row = get_group_id(0);
    float sum = 0;
    for (int i = lane; i < quads; i += 64) sum += dot(vload_half4(row * quads + i, weights), x[i]);
    sums[lane] = sum;
    for (int step = 32; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step) sums[lane] += sums[lane + step];
    }
    if (lane == 0) y[row] = sums[0];
}
