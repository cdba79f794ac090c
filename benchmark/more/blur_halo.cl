// A 5x5 box filter through a local tile, whose halo the work-items load together.
//! buffer in float 2048x1024 random
//! buffer out float 2048x1024 result
//! launch blur 2048x1024 16x16 in out int:2048 int:1024
//! tolerance 1e-5
kernel void blur(global const float *in, global float *out, int width, int height) {
    local float tile[20][20];
    int x = get_local_id(0), y = get_local_id(1), left = get_group_id(0) * 16 - 2, top = get_group_id(1) * 16 - 2;
    for (int j = y; j < 20; j += 16)
        for (int i = x; i < 20; i += 16) tile[j][i] = in[clamp(top + j, 0, height - 1) * width + clamp(left + i, 0, width - 1)];
    barrier(CLK_LOCAL_MEM_FENCE);
    float sum = 0;
    for (int j = 0; j < 5; j++)
        for (int i = 0; i < 5; i++) sum += tile[y + j][x + i];
    out[get_global_id(1) * width + get_global_id(0)] = sum / 25;
}
