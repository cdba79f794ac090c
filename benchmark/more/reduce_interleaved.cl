// The textbook's first tree reduction: every second, fourth, eighth work-item is active.
//! buffer in uint 4194304 random
//! buffer sums uint 16384 result
//! launch reduce 4194304 256 in sums local:1024
kernel void reduce(global const uint *in, global uint *sums, local uint *partial) {
    size_t lane = get_local_id(0);
    partial[lane] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint step = 1; step < get_local_size(0); step *= 2) {
        if (lane % (2 * step) == 0) partial[lane] += partial[lane + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (lane == 0) sums[get_group_id(0)] = partial[0];
}
