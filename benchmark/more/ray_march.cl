// Steps along each ray by a distance field, until it hits or leaves.
//! buffer out float 512x384 result
//! launch march 512x384 8x8 out
//! tolerance 1e-2
//! outliers 0.01
float field(float3 p) {
    float3 cell = p - 2 * floor(p / 2) - 1, box = fabs(cell) - 0.3f;
    return fmin(length(fmax(box, 0.0f)) - 0.1f, p.y + 1.5f + 0.1f * sin(3 * p.x));
}

kernel void march(global float *out) {
    float3 ray = normalize((float3)(get_global_id(0) / 256.0f - 1, get_global_id(1) / 192.0f - 1, 1.5f));
    float t = 0;
    for (int i = 0; i < 64 && t < 20; i++) {
        float d = field(t * ray);
        if (d < 1e-3f) break;
        t += d;
    }
    out[get_global_id(1) * 512 + get_global_id(0)] = exp(-0.2f * t);
}
