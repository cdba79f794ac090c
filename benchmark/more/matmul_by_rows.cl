// The first id is the row, so neighbouring work-items are a whole row apart.
//! buffer a float 512x512 random
//! buffer b float 512x512 random
//! buffer c float 512x512 result
//! launch matmul 512x512 auto a b c int:512
//! tolerance 1e-4
kernel void matmul(global const float *a, global const float *b, global float *c, uint n) {
    uint row = get_global_id(0), col = get_global_id(1);
    if (row >= n || col >= n) return;
    c[row * n + col] = 0;
    for (uint k = 0; k < n; k++) c[row * n + col] += a[row * n + k] * b[k * n + col];
}
