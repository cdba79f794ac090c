// Edge strength of 8-bit pixels, with the border set to zero.
//! buffer in uchar 3840x2160 random
//! buffer out uchar 3840x2160 result
//! launch sobel 3840x2160 16x16 in out int:3840 int:2160
//! tolerance 1
kernel void sobel(global const uchar *in, global uchar *out, uint width, uint height) {
    uint x = get_global_id(0), y = get_global_id(1), i = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1) {
        out[i] = 0;
        return;
    }
    int gx = in[i - width + 1] + 2 * in[i + 1] + in[i + width + 1] - in[i - width - 1] - 2 * in[i - 1] - in[i + width - 1];
    int gy = in[i + width - 1] + 2 * in[i + width] + in[i + width + 1] - in[i - width - 1] - 2 * in[i - width] - in[i - width + 1];
    out[i] = convert_uchar_sat(sqrt((float)(gx * gx + gy * gy)));
}
