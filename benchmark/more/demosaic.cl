// Bilinear interpolation of a colour mosaic: the formula depends on the parity of x and y.
//! buffer raw uchar 2048x1536 random
//! buffer out uchar 2048x1536x4 result
//! launch develop 2048x1536 16x16 raw out int:2048 int:1536
#define AT(i, j) raw[clamp(y + j, 0, h - 1) * w + clamp(x + i, 0, w - 1)]
kernel void develop(global const uchar *raw, global uchar4 *out, int w, int h) {
    int x = get_global_id(0), y = get_global_id(1), r, g, b;
    if (x % 2 == y % 2) {
        g = (AT(-1, 0) + AT(1, 0) + AT(0, -1) + AT(0, 1)) / 4;
        int corners = (AT(-1, -1) + AT(1, -1) + AT(-1, 1) + AT(1, 1)) / 4;
        if (y % 2) r = corners, b = AT(0, 0); else r = AT(0, 0), b = corners;
    } else {
        g = AT(0, 0);
        if (y % 2) r = (AT(0, -1) + AT(0, 1)) / 2, b = (AT(-1, 0) + AT(1, 0)) / 2;
        else b = (AT(0, -1) + AT(0, 1)) / 2, r = (AT(-1, 0) + AT(1, 0)) / 2;
    }
    out[y * w + x] = (uchar4)(r, g, b, 255);
}
