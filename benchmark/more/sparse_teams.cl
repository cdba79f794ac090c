// Sparse rows, each summed by 32 work-items through local memory.
//! buffer starts uint 32769
//! buffer columns uint 4194432 random
//! buffer values float 4194432 random
//! buffer x float 32768 random
//! buffer y float 32768 result
//! setup make_rows 32769 auto starts
//! setup make_columns 4194432 auto columns
//! launch matvec 1048576 128 starts columns values x y
//! tolerance 1e-4
kernel void make_rows(global uint *starts) { starts[get_global_id(0)] = get_global_id(0) * 128 + get_global_id(0) * 7919 % 101; }
kernel void make_columns(global uint *columns) { columns[get_global_id(0)] %= 32768; }

kernel void matvec(global const int *starts, global const int *columns, global const float *values, global const float *x, global float *y) {
    local float sums[128];
    int t = get_local_id(0), lane = t & 31, row = get_group_id(0) * 4 + t / 32;
    float sum = 0;
    for (int j = starts[row] + lane; j < starts[row + 1]; j += 32) sum += values[j] * x[columns[j]];
    sums[t] = sum;
    for (int step = 16; step > 0; step >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lane < step) sums[t] += sums[t + step];
    }
    if (lane == 0) y[row] = sums[t];
}
