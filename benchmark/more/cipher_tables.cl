// Rounds of a block cipher by look-ups in tables that the group copies to local memory.
//! buffer tables uint 1024 random
//! buffer keys uint 44 random
//! buffer blocks uint 1048576 random result
//! launch encrypt 262144 256 tables keys blocks
kernel void encrypt(global const uint *tables, constant uint4 *keys, global uint4 *blocks) {
    local uint t[4][256];
    for (int i = 0; i < 4; i++) t[i][get_local_id(0)] = tables[256 * i + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    uint4 s = blocks[get_global_id(0)] ^ keys[0];
#define COLUMN(a, b, c, d) (t[0][a >> 24] ^ t[1][b >> 16 & 255] ^ t[2][c >> 8 & 255] ^ t[3][d & 255])
    for (int round = 1; round <= 10; round++)
        s = keys[round] ^ (uint4)(COLUMN(s.x, s.y, s.z, s.w), COLUMN(s.y, s.z, s.w, s.x), COLUMN(s.z, s.w, s.x, s.y), COLUMN(s.w, s.x, s.y, s.z));
    blocks[get_global_id(0)] = s;
}
