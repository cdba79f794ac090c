// Radix-4 Stockham passes in global memory.
//! buffer a float 2097152 random
//! buffer b float 2097152 result
//! buffer c float 2097152 result
//! launch pass 262144 64 a b int:1
//! launch pass 262144 64 b c int:4
//! launch pass 262144 64 c b int:16
//! launch pass 262144 64 b c int:4096
//! tolerance 1e-3
float2 turn(float2 v, float angle) {
    float c, s = sincos(angle, &c);
    return (float2)(v.x * c - v.y * s, v.x * s + v.y * c);
}

kernel void pass(global const float2 *in, global float2 *out, int span) {
    int i = get_global_id(0), n = get_global_size(0), k = i & (span - 1);
    float angle = -M_PI_F * k / (2 * span);
    float2 a = in[i], b = turn(in[i + n], angle), c = turn(in[i + 2 * n], 2 * angle), d = turn(in[i + 3 * n], 3 * angle);
    float2 p = a + c, q = a - c, r = b + d, s = (float2)(b.y - d.y, d.x - b.x);
    out += ((i - k) << 2) + k;
    out[0] = p + r, out[span] = q + s, out[2 * span] = p - r, out[3 * span] = q - s;
}
