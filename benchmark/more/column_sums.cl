// Running sums down the columns, and then along the rows, of an integral image.
//! buffer in uchar 2048x2048 random
//! buffer out uint 2048x2048 result
//! launch down 2048 64 in out int:2048
//! launch along 2048 64 out int:2048
kernel void down(global const uchar *in, global uint *out, int n) {
    uint sum = 0;
    for (int y = 0; y < n; y++) out[y * n + get_global_id(0)] = sum += in[y * n + get_global_id(0)];
}
kernel void along(global uint *out, int n) {
    global uint *row = out + get_global_id(0) * n;
    for (int x = 1; x < n; x++) row[x] += row[x - 1];
}
