// An inclusive scan that adds the element 1, 2, 4... places to the left.
//! buffer in uint 4194304 random
//! buffer out uint 4194304 result
//! launch scan 4194304 256 in out
kernel void scan(global const uint *in, global uint *out) {
    local uint line[256];
    uint lane = get_local_id(0);
    line[lane] = in[get_global_id(0)];
    for (uint distance = 1; distance < 256; distance <<= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint left = lane >= distance ? line[lane - distance] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        line[lane] += left;
    }
    out[get_global_id(0)] = line[lane];
}
