// Turns a float image about its centre, with linear filtering and a border.
//! image in float 1536x1024 random
//! image out float 1536x1024 result
//! launch spin 1536x1024 auto in out float:0.3
//! tolerance 1e-2
constant sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;

kernel void spin(read_only image2d_t in, write_only image2d_t out, float angle) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float2 centre = convert_float2(get_image_dim(in)) / 2, p = convert_float2(at) - centre;
    write_imagef(out, at, read_imagef(in, smooth, centre + (float2)(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle))));
}
