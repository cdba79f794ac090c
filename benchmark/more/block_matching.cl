// Sums of absolute differences of bytes over a search window.
//! buffer left uchar 1024x512 random
//! buffer right uchar 1024x512 random
//! buffer best uint 1024x512 result
//! launch match 1024x512 16x16 left right best int:1024 int:512 int:16
kernel void match(global const uchar *left, global const uchar *right, global uint *best, int w, int h, int range) {
    int x = get_global_id(0), y = get_global_id(1);
    uint least = UINT_MAX, found = 0;
    if (x >= range + 2 && x < w - 2 && y >= 2 && y < h - 2)
        for (int d = 0; d < range; d++) {
            uint sum = 0;
            for (int j = -2; j <= 2; j++)
                for (int i = -2; i <= 2; i++) sum += abs_diff(left[(y + j) * w + x + i], right[(y + j) * w + x + i - d]);
            if (sum < least) least = sum, found = d;
        }
    best[y * w + x] = found;
}
