// A 64-bit generator for each work-item, and a rejection loop.
//! buffer hits uint 65536 result
//! launch darts 65536 auto hits int:100
//! tolerance 1
float next(ulong *state) {
    *state = *state * 6364136223846793005UL + 1442695040888963407UL;
    return (uint)(*state >> 40) * 0x1p-23f - 1;
}

kernel void darts(global uint *hits, int throws) {
    ulong state = get_global_id(0) * 977 + 1;
    uint count = 0;
    for (int i = 0; i < throws; i++) {
        float x, y;
        do x = next(&state), y = next(&state);
        while (fma(x, x, y * y) >= 1);
        count += x > y;
    }
    hits[get_global_id(0)] = count;
}
