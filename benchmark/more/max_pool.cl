// 3x3 pooling with a stride of two and padded borders, from a flat id.
//! buffer in float 112x112x512 random
//! buffer out float 56x56x512 result
//! launch pool 1605632 256 in out int:112 int:56 int:3 int:2
kernel void pool(global const float *in, global float *out, int size, int pooled, int window, int stride) {
    int index = get_global_id(0), px = index % pooled, py = index / pooled % pooled, map = index / pooled / pooled;
    int x0 = max(px * stride - 1, 0), y0 = max(py * stride - 1, 0);
    int x1 = min(px * stride - 1 + window, size), y1 = min(py * stride - 1 + window, size);
    float best = -FLT_MAX;
    for (int y = y0; y < y1; y++)
        for (int x = x0; x < x1; x++) best = fmax(best, in[(map * size + y) * size + x]);
    out[index] = best;
}
