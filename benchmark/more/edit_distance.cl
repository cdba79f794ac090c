// Dynamic programming in a private row, for pairs of short strings stored column by column.
//! buffer text uchar 48x32768 random
//! buffer distances uint 32768 result
//! launch compare 32768 64 text distances int:24
kernel void compare(global const uchar *text, global int *distances, int length) {
    int id = get_global_id(0), n = get_global_size(0), row[65];
    for (int j = 0; j <= length; j++) row[j] = j;
    for (int i = 1; i <= length; i++) {
        int diagonal = row[0], a = text[(i - 1) * n + id] & 3;
        row[0] = i;
        for (int j = 1; j <= length; j++) {
            int above = row[j];
            row[j] = min(min(above, row[j - 1]) + 1, diagonal + (a != (text[(length + j - 1) * n + id] & 3)));
            diagonal = above;
        }
    }
    distances[id] = row[length];
}
