// Each work-item walks a chunk of its own in float8.
//! buffer x float 4194304 random
//! buffer y float 4194304 result
//! launch chunks 4096 16 x y int:128
//! tolerance 1e-5
kernel void chunks(global const float *x, global float *y, int count) {
    int start = get_global_id(0) * count;
    for (int i = start; i < start + count; i++) {
        float8 v = vload8(i, x);
        vstore8(v * v + exp(v), i, y);
    }
}
