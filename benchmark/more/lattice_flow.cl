// One step of a nine-speed lattice Boltzmann flow, with cells as structures and periodic borders.
//! buffer cells float 9216x512 random
//! buffer next float 9216x512 result
//! launch flow 1024x512 64x1 cells next int:1024 int:512
//! tolerance 1e-3
typedef struct { float speeds[9]; } Cell;
constant int dx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, dy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};

kernel void flow(global const Cell *cells, global Cell *next, int width, int height) {
    int x = get_global_id(0), y = get_global_id(1);
    float f[9], density = 0, ux = 0, uy = 0;
    for (int k = 0; k < 9; k++) {
        f[k] = cells[(y - dy[k] + height) % height * width + (x - dx[k] + width) % width].speeds[k];
        density += f[k], ux += dx[k] * f[k], uy += dy[k] * f[k];
    }
    ux /= density, uy /= density;
    for (int k = 0; k < 9; k++) {
        float u = dx[k] * ux + dy[k] * uy, weight = k == 0 ? 4 / 9.0f : k < 5 ? 1 / 9.0f : 1 / 36.0f;
        next[y * width + x].speeds[k] = f[k] + 1.8f * (weight * density * (1 + 3 * u + 4.5f * u * u - 1.5f * (ux * ux + uy * uy)) - f[k]);
    }
}
