// A sum with several loads for each work-item and a fully written-out tree in volatile local memory.
//! buffer in uint 8388608 random
//! buffer out uint 2048 result
//! launch sum 524288 256 in out int:8388608
kernel void sum(global const uint *in, global uint *out, uint n) {
    local volatile uint part[256];
    uint lane = get_local_id(0), total = 0;
    for (uint i = get_group_id(0) * 512 + lane; i < n; i += 512 * get_num_groups(0)) total += in[i] + in[i + 256];
    part[lane] = total;
#define STEP(s) barrier(CLK_LOCAL_MEM_FENCE); if (lane < s) part[lane] += part[lane + s];
    STEP(128) STEP(64) STEP(32) STEP(16) STEP(8) STEP(4) STEP(2) STEP(1)
    if (lane == 0) out[get_group_id(0)] = part[0];
}
