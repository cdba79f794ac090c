// One stage of a number-theoretic transform with 64-bit remainders.
//! buffer data uint 2097152 random
//! buffer roots uint 1024 random
//! buffer out uint 2097152 result
//! launch stage 1048576 256 data roots out int:1024 int:998244353
kernel void stage(global const uint *data, global const uint *roots, global uint *out, uint half_size, uint modulus) {
    uint id = get_global_id(0), k = id % half_size, i = 2 * (id - k) + k;
    uint a = data[i] % modulus, b = (ulong)data[i + half_size] * roots[k] % modulus;
    out[i] = (a + b) % modulus;
    out[i + half_size] = (a + modulus - b) % modulus;
}
