// Rounds of 64-bit additions, rotations and products.
//! buffer out uint 524288 result
//! launch stir 262144 128 out int:24
kernel void stir(global ulong *out, int rounds) {
    ulong a = get_global_id(0), b = 0x736f6d6570736575, c = 0x646f72616e646f6d, d = ~a;
    for (int i = 0; i < rounds; i++) {
        a += b, b = rotate(b, 13UL) ^ a, a = rotate(a, 32UL), c += d, d = rotate(d, 16UL) ^ c;
        a += d, d = rotate(d, 21UL) ^ a, c += b, b = rotate(b, 17UL) ^ c, c = (c ^ c >> 31) * 0x9e3779b97f4a7c15;
    }
    out[get_global_id(0)] = a ^ b ^ c ^ d;
}
