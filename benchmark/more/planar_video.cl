// NV12 to RGBA: each work-item converts a 2x2 block that shares its chroma.
//! buffer luma uchar 3840x2160 random
//! buffer chroma uchar 3840x1080 random
//! buffer out uchar 15360x2160 result
//! launch convert 1920x1080 16x8 luma chroma out int:3840
//! tolerance 1
kernel void convert(global const uchar *luma, global const uchar *chroma, global uchar4 *out, int width) {
    int x = 2 * get_global_id(0), y = 2 * get_global_id(1);
    float u = chroma[y / 2 * width + x] - 128, v = chroma[y / 2 * width + x + 1] - 128;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++) {
            float l = 1.164f * (luma[(y + j) * width + x + i] - 16);
            out[(y + j) * width + x + i] = convert_uchar4_sat((float4)(l + 1.596f * v, l - 0.392f * u - 0.813f * v, l + 2.017f * u, 255));
        }
}
