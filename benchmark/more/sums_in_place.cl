// A rank-2k update that accumulates in global memory.
//! buffer a float 384x384 random
//! buffer b float 384x384 random
//! buffer c float 384x384 random result
//! launch update 384x384 32x8 a b c float:1.5 int:384
//! tolerance 1e-4
kernel void update(global float *a, global float *b, global float *c, float alpha, int n) {
    int j = get_global_id(0), i = get_global_id(1);
    if (i < n && j < n)
        for (int k = 0; k < n; k++) c[i * n + j] += alpha * a[i * n + k] * b[j * n + k] + alpha * b[i * n + k] * a[j * n + k];
}
