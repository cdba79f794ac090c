// Compare-and-swap passes of a bitonic network in global memory.
//! buffer keys uint 2097152 random result
//! launch exchange 2097152 auto keys int:4096 int:1024
//! launch exchange 2097152 auto keys int:4096 int:16
//! launch exchange 2097152 auto keys int:4096 int:2
kernel void exchange(global uint *keys, uint run, uint distance) {
    uint i = get_global_id(0), partner = i ^ distance;
    if (partner > i) {
        uint a = keys[i], b = keys[partner];
        if ((a > b) == ((i & run) == 0)) keys[i] = b, keys[partner] = a;
    }
}
