// One small tridiagonal system for each work-item, solved in private arrays.
//! buffer d float 65536x48 random
//! buffer x float 65536x48 result
//! launch solve 65536 64 d x int:48
//! tolerance 1e-4
kernel void solve(global const float *d, global float *x, int n) {
    float c[64], e[64];
    int at = get_global_id(0) * n;
    c[0] = -0.25f, e[0] = d[at] / 4;
    for (int i = 1; i < n; i++) {
        float m = 1 / (4 + c[i - 1]);
        c[i] = -m, e[i] = (d[at + i] + e[i - 1]) * m;
    }
    float last = x[at + n - 1] = e[n - 1];
    for (int i = n - 2; i >= 0; i--) x[at + i] = last = e[i] - c[i] * last;
}
