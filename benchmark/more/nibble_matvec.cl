// Blocks of 32 four-bit weights with a scale, in structs, times a vector: one group for each row.
//! buffer blocks uint 4096x640 random
//! buffer x float 4096 random
//! buffer y float 4096 result
//! launch matvec 131072 32 blocks x y local:128 int:4096
//! tolerance 1e-3
typedef struct { uint scale; uchar quants[16]; } Block;
kernel void matvec(global const Block *blocks, global const float *x, global float *y, local float *sums, int columns) {
    int row = get_group_id(0), lane = get_local_id(0), size = get_local_size(0);
    sums[lane] = 0;
    for (int i = 0; i < columns / size; i += 2) {
        int column = i * size + 2 * lane, block = (row * columns + column) / 32, inside = column % 32 / 2;
        float scale = (blocks[block].scale & 255) / 255.0f;
        uchar both = blocks[block].quants[inside];
        int start = column - column % 32;
        sums[lane] += (both & 15) * scale * x[start + inside] + (both >> 4) * scale * x[start + inside + 16];
    }
    for (int step = size / 2; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step) sums[lane] += sums[lane + step];
    }
    if (lane == 0) y[row] = sums[0];
}
