// A matrix whose rows are a power of two long, times a vector: one row for each work-item.
//! buffer a float 2048x2048 random
//! buffer x float 2048 random
//! buffer y float 2048 result
//! launch matvec 2048 64 a x y int:2048
//! tolerance 1e-4
kernel void matvec(global const float *a, global const float *x, global float *y, int n) {
    int row = get_global_id(0);
    float sum = 0;
    for (int i = 0; i < n; i++) sum += a[row * n + i] * x[i];
    y[row] = sum;
}
