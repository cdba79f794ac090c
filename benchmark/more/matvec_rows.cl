// Each work-item walks along its own row.
//! buffer m float 4000x2000 random
//! buffer x float 2000 random
//! buffer y float 4000 result
//! launch matvec 4000 auto m x y int:2000
//! tolerance 1e-4
kernel void matvec(global const float *m, global const float *x, global float *y, int columns) {
    int row = get_global_id(0);
    float sum = 0;
    for (int j = 0; j < columns; j++) sum += m[row * columns + j] * x[j];
    y[row] = sum;
}
