// One option for each group, walked back through a tree in local memory.
//! buffer spots float 1024 random
//! buffer prices float 1024 result
//! launch price 261120 255 spots prices local:1024 local:1024 int:254
//! tolerance 1e-3
kernel void price(global const float *spots, global float *prices, local float *a, local float *b, int steps) {
    uint node = get_local_id(0);
    float rise = 0.3f * sqrt(1.0f / steps), up = (exp(0.02f / steps) - exp(-rise)) / (exp(rise) - exp(-rise));
    a[node] = fmax((5 + 25 * spots[get_group_id(0)]) * exp(rise * (2.0f * node - steps)) - 15, 0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int j = steps; j > 0; j -= 2) {
        if (node < j) b[node] = up * a[node + 1] + (1 - up) * a[node];
        barrier(CLK_LOCAL_MEM_FENCE);
        if (node < j - 1) a[node] = up * b[node + 1] + (1 - up) * b[node];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (node == 0) prices[get_group_id(0)] = a[0];
}
