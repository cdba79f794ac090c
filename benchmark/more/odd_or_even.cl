// The Collatz steps of each number: a short, uneven loop over 64-bit values.
//! buffer steps uint 524288 result
//! launch count 524288 64 steps
kernel void count(global uint *steps) {
    uint taken = 0;
    for (ulong v = get_global_id(0) + 1; v != 1; taken++) v = v & 1 ? 3 * v + 1 : v >> 1;
    steps[get_global_id(0)] = taken;
}
