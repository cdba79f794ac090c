// A 4x4 block for each work-item in float4 variables, straight from global memory.
//! buffer a float 768x768 random
//! buffer b float 768x768 random
//! buffer c float 768x768 result
//! launch matmul 192x192 8x8 a b c int:192
//! tolerance 1e-4
kernel void matmul(global const float4 *a, global const float4 *b, global float4 *c, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    float4 sum[4] = {0, 0, 0, 0};
    for (int k = 0; k < n; k++) {
        float4 b0 = b[4 * k * n + x], b1 = b[(4 * k + 1) * n + x], b2 = b[(4 * k + 2) * n + x], b3 = b[(4 * k + 3) * n + x];
        for (int i = 0; i < 4; i++) {
            float4 row = a[(4 * y + i) * n + k];
            sum[i] += row.x * b0 + row.y * b1 + row.z * b2 + row.w * b3;
        }
    }
    for (int i = 0; i < 4; i++) c[(4 * y + i) * n + x] = sum[i];
}
