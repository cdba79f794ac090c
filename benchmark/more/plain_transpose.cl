// A transpose with no local memory.
//! buffer in float 2048x2048 random
//! buffer out float 2048x2048 result
//! launch turn 2048x2048 16x16 in out int:2048
kernel void turn(global const float *in, global float *out, int n) {
    int x = get_global_id(0), y = get_global_id(1);
    out[x * n + y] = in[y * n + x];
}
