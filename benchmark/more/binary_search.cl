// Each work-item looks its key up in a sorted array.
//! buffer sorted uint 65536
//! buffer keys uint 1048576 random
//! buffer places uint 1048576 result
//! setup make_sorted 65536 auto sorted
//! launch search 1048576 256 sorted keys places int:65536
kernel void make_sorted(global uint *sorted) { sorted[get_global_id(0)] = get_global_id(0) * 65521; }

kernel void search(global const uint *sorted, global const uint *keys, global uint *places, int n) {
    uint key = keys[get_global_id(0)];
    int low = 0, high = n;
    while (low < high) {
        int middle = (low + high) / 2;
        if (sorted[middle] < key) low = middle + 1;
        else high = middle;
    }
    places[get_global_id(0)] = low;
}
