// Counts and sums the elements that pass a test, with global atomics.
//! buffer in uint 4194304 random
//! buffer totals uint 258 result
//! launch tally 4194304 256 in totals
kernel void tally(global const uint *in, global uint *totals) {
    uint value = in[get_global_id(0)];
    if (value % 10 == 0) {
        atomic_inc(&totals[256]);
        atomic_max(&totals[257], value);
        if (value % 7 == 0) atomic_add(&totals[value >> 24], value & 15);
    }
}
