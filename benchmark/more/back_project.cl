// Sums interpolated samples of many projections into each pixel.
//! buffer rays float 180x768 random
//! buffer out float 512x512 result
//! launch project 512x512 16x16 rays out int:180 int:768
//! tolerance 1e-3
kernel void project(global const float *rays, global float *out, int angles, int bins) {
    float x = get_global_id(0) - 256.0f, y = get_global_id(1) - 256.0f, sum = 0;
    for (int a = 0; a < angles; a++) {
        float t = x * cos(a * M_PI_F / angles) + y * sin(a * M_PI_F / angles) + bins / 2;
        int i = floor(t);
        if (i >= 0 && i + 1 < bins) sum += mix(rays[a * bins + i], rays[a * bins + i + 1], t - i);
    }
    out[get_global_id(1) * 512 + get_global_id(0)] = sum;
}
