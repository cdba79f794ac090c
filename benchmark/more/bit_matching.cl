// The nearest of many 256-bit descriptors, by counting differing bits.
//! buffer queries uint 4096x8 random
//! buffer known uint 2048x8 random
//! buffer best uint 4096 result
//! launch match 4096 64 queries known best int:2048
kernel void match(global const ulong *queries, global const ulong *known, global uint *best, int count) {
    int id = get_global_id(0);
    uint least = UINT_MAX;
    for (int k = 0; k < count; k++) {
        uint distance = 0;
        for (int i = 0; i < 4; i++) distance += popcount(queries[4 * id + i] ^ known[4 * k + i]);
        least = min(least, distance << 16 | k);
    }
    best[id] = least;
}
