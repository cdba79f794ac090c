// Several steps of a stencil in one local tile, whose valid part shrinks.
//! buffer in float 1536x1536 random
//! buffer out float 1536x1536 result
//! launch steps 2048x2048 16x16 in out int:1536 int:2
//! tolerance 1e-4
#define INSIDE(x, low, high) ((x) >= (low) && (x) <= (high))
kernel void steps(global const float *in, global float *out, int n, int count) {
    local float now[16][16], next[16][16];
    int tx = get_local_id(0), ty = get_local_id(1), side = 16 - 2 * count;
    int x0 = side * get_group_id(0) - count, y0 = side * get_group_id(1) - count, x = x0 + tx, y = y0 + ty;
    if (INSIDE(x, 0, n - 1) && INSIDE(y, 0, n - 1)) now[ty][tx] = in[y * n + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    int left = max(-x0, 0), right = min(n - 1 - x0, 15), top = max(-y0, 0), bottom = min(n - 1 - y0, 15);
    int north = max(ty - 1, top), south = min(ty + 1, bottom), west = max(tx - 1, left), east = min(tx + 1, right);
    bool computed = false;
    for (int i = 0; i < count; i++) {
        computed = INSIDE(tx, i + 1, 14 - i) && INSIDE(ty, i + 1, 14 - i) && INSIDE(tx, left, right) && INSIDE(ty, top, bottom);
        if (computed) next[ty][tx] = now[ty][tx] + 0.1f * (now[north][tx] + now[south][tx] + now[ty][west] + now[ty][east] - 4 * now[ty][tx]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i == count - 1) break;
        if (computed) now[ty][tx] = next[ty][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (computed) out[y * n + x] = next[ty][tx];
}
