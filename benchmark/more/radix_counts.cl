// Each work-item counts the digits of its own run of keys, in a column of local memory.
//! buffer keys uint 8388608 random
//! buffer counts uint 262144 result
//! launch count 16384 64 keys counts int:512 int:8
kernel void count(global const uint *keys, global uint *counts, int run, int shift) {
    local uint own[16 * 64];
    int lane = get_local_id(0), id = get_global_id(0);
    for (int digit = 0; digit < 16; digit++) own[digit * 64 + lane] = 0;
    for (int i = 0; i < run; i++) own[(keys[id * run + i] >> shift & 15) * 64 + lane]++;
    for (int digit = 0; digit < 16; digit++) counts[digit * get_global_size(0) + id] = own[digit * 64 + lane];
}
