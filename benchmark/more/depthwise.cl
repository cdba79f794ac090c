// A depthwise convolution with channels last, four at a time, from a flat id.
//! buffer in float 112x112x96 random
//! buffer weights float 9x96 random
//! buffer out float 112x112x96 result
//! launch conv 301056 auto in weights out int:112 int:24
//! tolerance 1e-4
kernel void conv(global const float *in, global const float *weights, global float *out, int size, int quads) {
    int id = get_global_id(0), c = id % quads, x = id / quads % size, y = id / (quads * size);
    float4 sum = 0;
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            if (x + i < 0 || x + i >= size || y + j < 0 || y + j >= size) continue;
            sum = mad(vload4(((y + j) * size + x + i) * quads + c, in), vload4((j * 3 + i + 4) * quads + c, weights), sum);
        }
    vstore4(clamp(sum, 0.0f, 6.0f), id, out);
}
