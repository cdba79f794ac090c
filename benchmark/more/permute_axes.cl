// Swaps two axes of a tensor, with 64-bit strides and a flat id.
//! buffer in float 1024x512x8 random
//! buffer out float 1024x512x8 result
//! launch permute 4194304 256 in out int:64 int:16 int:512
kernel void permute(global const char *in, global float *out, int d0, int d1, int d2) {
    size_t id = get_global_id(0), rest = id;
    size_t i0 = rest % d0; rest /= d0;
    size_t i2 = rest % d2; rest /= d2;
    size_t i1 = rest % d1; rest /= d1;
    out[id] = *(global const float *)(in + 4 * (((rest * d2 + i2) * d1 + i1) * d0 + i0));
}
