// The 8x8 cosine transform, one block for each group, by rows and then by columns.
//! buffer in float 2048x1024 random
//! buffer basis float 64 random
//! buffer out float 2048x1024 result
//! launch transform 2048x1024 8x8 in basis out int:2048
//! tolerance 1e-4
kernel void transform(global const float *in, constant float *basis, global float *out, int width) {
    local float block[8][8], rows[8][8];
    int x = get_local_id(0), y = get_local_id(1), at = get_global_id(1) * width + get_global_id(0);
    block[y][x] = in[at];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int k = 0; k < 8; k++) sum += block[y][k] * basis[x * 8 + k];
    rows[y][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    sum = 0;
    for (int k = 0; k < 8; k++) sum += rows[k][x] * basis[y * 8 + k];
    out[at] = sum;
}
