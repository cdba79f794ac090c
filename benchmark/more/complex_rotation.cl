// Repeated products of complex numbers in double2.
//! buffer a double 1048576x2 random
//! buffer b double 1048576x2 random
//! buffer c double 1048576x2 result
//! launch spin 1048576 128 a b c int:6
//! tolerance 1e-9
double2 times(double2 a, double2 b) { return (double2)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
kernel void spin(global const double2 *a, global const double2 *b, global double2 *c, int n) {
    size_t i = get_global_id(0);
    double2 z = a[i];
    for (int k = 0; k < n; k++) z = times(z, b[i]) + a[i];
    c[i] = z + 100;
}
