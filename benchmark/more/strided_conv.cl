// A 3x3 convolution with a stride of two and padding tests, over channels.
//! buffer in float 112x112x32 random
//! buffer weights float 64x32x9 random
//! buffer out float 56x56x64 result
//! launch conv 56x56x64 auto in weights out int:112 int:32 int:2
//! tolerance 1e-4
kernel void conv(global const float *in, global const float *weights, global float *out, int size, int channels, int stride) {
    int x = get_global_id(0), y = get_global_id(1), o = get_global_id(2), n = size / stride;
    float sum = 0;
    for (int c = 0; c < channels; c++)
        for (int j = 0; j < 3; j++)
            for (int i = 0; i < 3; i++) {
                int u = x * stride + i - 1, v = y * stride + j - 1;
                if (u >= 0 && u < size && v >= 0 && v < size) sum += in[(c * size + v) * size + u] * weights[(o * channels + c) * 9 + j * 3 + i];
            }
    out[(o * n + y) * n + x] = fmax(sum, 0);
}
