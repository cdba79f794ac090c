// A fully connected layer: both operands are read along their rows.
//! buffer in float 512x256 random
//! buffer weights float 512x1024 random
//! buffer out float 1024x256 result
//! launch dense 1024x256 16x16 in weights out int:512
//! tolerance 1e-4
kernel void dense(global const float *in, global const float *weights, global float *out, int depth) {
    size_t unit = get_global_id(0), sample = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < depth; k++) sum += in[sample * depth + k] * weights[unit * depth + k];
    out[sample * get_global_size(0) + unit] = fmax(sum, 0.0f);
}
