// Whole structs of seven fields are read, changed and written.
//! buffer in float 1048576x7 random
//! buffer out float 1048576x7 result
//! launch move 1048576 auto in out float:0.01
//! tolerance 1e-5
typedef struct { float x, y, z, vx, vy, vz, mass; } Body;
kernel void move(global const Body *in, global Body *out, float dt) {
    Body b = in[get_global_id(0)];
    b.vz += dt / (b.mass + 1);
    b.x += b.vx * dt, b.y += b.vy * dt, b.z += b.vz * dt;
    if (b.z > 0.9f) b.vz *= 0.5f;
    out[get_global_id(0)] = b;
}
