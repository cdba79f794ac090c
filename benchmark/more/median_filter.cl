// The median of nine bytes, by sorting a private array.
//! buffer in uchar 2048x1024 random
//! buffer out uchar 2048x1024 result
//! launch median 2048x1024 32x8 in out int:2048 int:1024
kernel void median(global const uchar *in, global uchar *out, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1), count = 0;
    if (x < 1 || y < 1 || x >= width - 1 || y >= height - 1) return;
    uchar window[9];
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) window[count++] = in[(y + j) * width + x + i];
    for (int i = 0; i < 5; i++)
        for (int j = i + 1; j < 9; j++)
            if (window[j] < window[i]) {
                uchar kept = window[i];
                window[i] = window[j], window[j] = kept;
            }
    out[y * width + x] = window[4];
}
