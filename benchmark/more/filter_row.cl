// One pass of a separable filter whose radius is an argument, with mirrored edges.
//! buffer in float 1920x1080 random
//! buffer taps float 21 random
//! buffer out float 1920x1080 result
//! launch filter 1920x1080 auto in taps out int:1920 int:10
//! tolerance 1e-5
kernel void filter(global const float *in, constant float *taps, global float *out, int width, int radius) {
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int d = -radius; d <= radius; d++) {
        int at = x + d;
        if (at < 0) at = -at;
        if (at >= width) at = 2 * width - 2 - at;
        sum += taps[d + radius] * in[y * width + at];
    }
    out[y * width + x] = sum;
}
