// Alpha blending and a tone curve on uchar4 pixels.
//! buffer front uchar 1920x1080x4 random
//! buffer back uchar 1920x1080x4 random result
//! launch blend 1920x1080 auto front back int:1920
//! tolerance 1
kernel void blend(global const uchar4 *front, global uchar4 *back, int width) {
    size_t i = get_global_id(1) * width + get_global_id(0);
    float4 a = convert_float4(front[i]) / 255, b = convert_float4(back[i]) / 255;
    float3 colour = mix(b.xyz, a.xyz, a.w);
    back[i] = convert_uchar4_sat_rte((float4)(colour * (2 - colour), fmax(a.w, b.w)) * 255);
}
