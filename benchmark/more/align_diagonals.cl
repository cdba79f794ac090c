// Sequence alignment in 16x16 blocks of local memory, one anti-diagonal between barriers.
//! buffer scores uint 4194304 random
//! buffer out uint 4194304 result
//! launch align 262144 16 scores out
kernel void align(global const int *scores, global int *out) {
    local int table[17][17], gain[16][16];
    int t = get_local_id(0), start = get_group_id(0) * 256;
    for (int y = 0; y < 16; y++) gain[y][t] = (scores[start + 16 * y + t] & 15) - 6;
    table[0][t + 1] = table[t + 1][0] = -2 * (t + 1);
    if (t == 0) table[0][0] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int m = 0; m < 31; m++) {
        int x = t + 1, y = m - t + 1;
        if (y >= 1 && y <= 16) table[y][x] = max(table[y - 1][x - 1] + gain[y - 1][x - 1], max(table[y][x - 1], table[y - 1][x]) - 2);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int y = 0; y < 16; y++) out[start + 16 * y + t] = table[y + 1][t + 1];
}
