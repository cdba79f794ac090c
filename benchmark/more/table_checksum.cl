// A table-driven checksum of a 64-byte record for each work-item.
//! buffer table uint 256 random
//! buffer records uchar 131072x64 random
//! buffer sums uint 131072 result
//! launch checksum 131072 64 table records sums int:64
kernel void checksum(constant uint *table, global const uchar *records, global uint *sums, int length) {
    global const uchar *record = records + get_global_id(0) * length;
    uint sum = ~0u;
    for (int i = 0; i < length; i++) sum = table[(sum ^ record[i]) & 255] ^ (sum >> 8);
    sums[get_global_id(0)] = ~sum;
}
