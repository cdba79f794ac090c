// Doubles a picture by repeating and blending neighbours.
//! buffer in float 1024x1024 random
//! buffer out float 2048x2048 result
//! launch enlarge 2048x2048 auto in out int:1024
//! tolerance 1e-5
kernel void enlarge(global const float *in, global float *out, int n) {
    int x = get_global_id(0), y = get_global_id(1), u = x / 2, v = y / 2, u1 = min((x + 1) / 2, n - 1), v1 = min((y + 1) / 2, n - 1);
    out[y * 2 * n + x] = 0.25f * (in[v * n + u] + in[v * n + u1] + in[v1 * n + u] + in[v1 * n + u1]);
}
