// An edge-preserving filter over an image, with an exponential for each tap.
//! image in uchar 1024x512 random
//! image out uchar 1024x512 result
//! launch smooth 1024x512 16x16 in out int:2
//! tolerance 1
constant sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;

kernel void smooth(read_only image2d_t in, write_only image2d_t out, int radius) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float4 centre = read_imagef(in, edge, at), sum = 0;
    float total = 0;
    for (int j = -radius; j <= radius; j++)
        for (int i = -radius; i <= radius; i++) {
            float4 pixel = read_imagef(in, edge, at + (int2)(i, j));
            float weight = exp(-0.2f * (i * i + j * j) - 4 * dot(pixel.xyz - centre.xyz, pixel.xyz - centre.xyz));
            sum += weight * pixel, total += weight;
        }
    write_imagef(out, at, sum / total);
}
