// Turns neighbouring pairs of elements by an angle that depends on their place.
//! buffer data float 2048x2048 random result
//! launch turn 1024x2048 auto data int:2048 int:128
//! tolerance 1e-2
kernel void turn(global float *data, int columns, int head) {
    int column = 2 * get_global_id(0), row = get_global_id(1), i = row * columns + column;
    float angle = row * pow(10000.0f, -(float)(column % head) / head), c = cos(angle), s = sin(angle), a = data[i], b = data[i + 1];
    data[i] = a * c - b * s;
    data[i + 1] = a * s + b * c;
}
