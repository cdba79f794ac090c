// Passes of Floyd and Warshall's algorithm, which store only what improves.
//! buffer distances uint 1024x1024 random result
//! launch relax 1024x1024 16x16 distances int:1024 int:3
//! launch relax 1024x1024 16x16 distances int:1024 int:500
//! launch relax 1024x1024 16x16 distances int:1024 int:900
kernel void relax(global uint *distances, uint n, uint k) {
    int x = get_global_id(0), y = get_global_id(1);
    uint through = add_sat(distances[y * n + k], distances[k * n + x]);
    if (through < distances[y * n + x]) distances[y * n + x] = through;
}
