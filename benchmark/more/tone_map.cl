// Luminance, a power curve and saturation on uchar4 pixels.
//! buffer in uchar 1920x1080x4 random
//! buffer out uchar 1920x1080x4 result
//! launch tone 1920x1080 auto in out int:1920 float:0.45
//! tolerance 1
kernel void tone(global const uchar4 *in, global uchar4 *out, int w, float gamma) {
    int i = mad24((int)get_global_id(1), w, (int)get_global_id(0));
    float4 p = convert_float4(in[i]) / 255;
    float light = dot(p.xyz, (float3)(0.299f, 0.587f, 0.114f));
    p.xyz = pow(clamp(mix((float3)(light), p.xyz, 1.3f), 0.0f, 1.0f), gamma);
    out[i] = convert_uchar4_sat_rte(p * 255);
}
