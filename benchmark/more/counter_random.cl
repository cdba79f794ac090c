// A counter-based generator with wide products, and normal deviates from it.
//! buffer out float 1048576x4 result
//! launch draw 1048576 256 out
//! tolerance 1e-3
kernel void draw(global float4 *out) {
    uint4 c = (uint4)(get_global_id(0), 1, 2, 3);
    uint2 key = (uint2)(42, 7);
    for (int i = 0; i < 10; i++) {
        c = (uint4)(mul_hi(0xCD9E8D57u, c.z) ^ c.y ^ key.x, 0xCD9E8D57u * c.z, mul_hi(0xD2511F53u, c.x) ^ c.w ^ key.y, 0xD2511F53u * c.x);
        key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
    }
    float4 u = (convert_float4(c >> 8) + 0.5f) / 16777216;
    float2 radius = sqrt(-2 * log(u.xy));
    out[get_global_id(0)] = (float4)(radius * cospi(2 * u.zw), radius * sinpi(2 * u.zw)) + 10;
}
