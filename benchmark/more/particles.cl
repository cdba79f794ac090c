// An array of structures, updated in place, with a bounce off the floor.
//! buffer particles float 1048576x8 random result
//! launch advance 1048576 128 particles float:0.01
//! tolerance 1e-5
typedef struct { float x, y, z, vx, vy, vz, mass, age; } Particle;
kernel void advance(global Particle *particles, float dt) {
    Particle p = particles[get_global_id(0)];
    float drag = 1 - dt * sqrt(p.vx * p.vx + p.vy * p.vy + p.vz * p.vz) / (1 + p.mass);
    p.vx *= drag, p.vy = p.vy * drag - 90 * dt, p.vz *= drag;
    p.x += dt * p.vx, p.y += dt * p.vy, p.z += dt * p.vz;
    if (p.y < 0) p.y = -p.y, p.vy *= -0.8f;
    p.age += dt;
    particles[get_global_id(0)] = p;
}
