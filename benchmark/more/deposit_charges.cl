// Particles add to a grid of floats with a compare-exchange loop.
//! buffer places float 1048576 random
//! buffer grid float 65536 result
//! launch deposit 524288 128 places grid
//! tolerance 1e-4
void add(volatile global float *cell, float amount) {
    uint seen;
    do seen = as_uint(*cell);
    while (atomic_cmpxchg((volatile global uint *)cell, seen, as_uint(as_float(seen) + amount)) != seen);
}

kernel void deposit(global const float2 *places, global float *grid) {
    float2 p = places[get_global_id(0)];
    add(grid + get_global_id(0) / 2048 * 256 + (int)(p.x * 255), exp(-p.y * p.y) * cos(p.x) * log(2 + p.y));
}
