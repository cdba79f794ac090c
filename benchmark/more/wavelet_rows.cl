// All levels of a Haar transform of each group's 512 samples.
//! buffer in float 4194304 random
//! buffer out float 4194304 result
//! launch haar 2097152 256 in out
//! tolerance 1e-5
kernel void haar(global const float *in, global float *out) {
    local float data[512];
    size_t t = get_local_id(0), start = get_group_id(0) * 512;
    data[2 * t] = in[start + 2 * t], data[2 * t + 1] = in[start + 2 * t + 1];
    for (uint active = 256; active > 0; active >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        float a, b;
        if (t < active) a = data[2 * t], b = data[2 * t + 1];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < active) data[t] = (a + b) * M_SQRT1_2_F, out[start + active + t] = (a - b) * M_SQRT1_2_F;
    }
    if (t == 0) out[start] = data[0];
}
