// Products in a 16x16 tile, summed along its second dimension by a remainder test.
//! buffer in float 262144 random
//! buffer weights float 262144x17 random
//! buffer sums float 262144 result
//! launch forward 16x262144 16x16 in weights sums local:64 local:1024 int:16
//! tolerance 1e-4
kernel void forward(global const float *in, global const float *weights, global float *sums, local float *node, local float *tile, int hidden) {
    int by = get_group_id(1), tx = get_local_id(0), ty = get_local_id(1);
    if (tx == 0) node[ty] = in[16 * by + ty];
    barrier(CLK_LOCAL_MEM_FENCE);
    tile[ty * 16 + tx] = weights[(hidden + 1) * (16 * by + ty) + tx + 1] * node[ty];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 2; i <= 16; i *= 2) {
        if (ty % i == 0) tile[ty * 16 + tx] += tile[(ty + i / 2) * 16 + tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (tx == 0) sums[by * hidden + ty] = tile[ty];
}
