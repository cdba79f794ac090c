// Each work-item normalises a row of its own, in three passes.
//! buffer in float 16384x256 random
//! buffer out float 16384x256 result
//! launch normalise 16384 64 in out int:256
//! tolerance 1e-3
kernel void normalise(global const float *in, global float *out, int n) {
    global const float *row = in + get_global_id(0) * n;
    float mean = 0, spread = 0;
    for (int i = 0; i < n; i++) mean += row[i];
    mean /= n;
    for (int i = 0; i < n; i++) spread += (row[i] - mean) * (row[i] - mean);
    float scale = rsqrt(spread / n + 1e-5f);
    for (int i = 0; i < n; i++) out[get_global_id(0) * n + i] = (row[i] - mean) * scale + 5;
}
