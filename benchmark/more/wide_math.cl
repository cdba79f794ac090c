// Math functions of vectors that already fill a register.
//! buffer x float 4194304 random
//! buffer y float 4194304 result
//! launch apply 262144 auto x y
//! tolerance 1e-4
kernel void apply(global const float16 *x, global float16 *y) {
    float16 v = x[get_global_id(0)];
    y[get_global_id(0)] = tanh(v) * exp(-v) + log(1.0f + v * v) + sin(v);
}
