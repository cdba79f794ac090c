// The game of life on a torus of bytes, with a flat id taken apart by division.
//! buffer cells uchar 2000x1500 random
//! buffer next uchar 2000x1500 result
//! launch life 3000000 auto cells next int:2000 int:1500
kernel void life(global const uchar *cells, global uchar *next, int width, int height) {
    int id = get_global_id(0), x = id % width, y = id / width, around = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx || dy) around += cells[(y + dy + height) % height * width + (x + dx + width) % width] & 1;
    next[id] = around == 3 || (around == 2 && (cells[id] & 1));
}
