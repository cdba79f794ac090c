// Unfolds 3x3 patches from a flat id, in a grid-stride loop.
//! buffer in float 56x56x128 random
//! buffer out float 56x56x1152 result
//! launch unfold 65536 256 in out int:401408 int:56 int:3 int:1
kernel void unfold(global const float *in, global float *out, int count, int size, int window, int pad) {
    for (int index = get_global_id(0); index < count; index += get_global_size(0)) {
        int x = index % size, y = index / size % size, channel = index / size / size;
        global float *to = out + (channel * window * window * size + y) * size + x;
        global const float *from = in + (channel * size + y - pad) * size + x - pad;
        for (int j = 0; j < window; j++)
            for (int i = 0; i < window; i++, to += size * size) {
                int v = y - pad + j, u = x - pad + i;
                *to = v >= 0 && u >= 0 && v < size && u < size ? from[j * size + i] : 0;
            }
    }
}
