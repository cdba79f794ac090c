// A group's maximum, sum and running sum by the work-group functions.
//! options -cl-std=CL3.0
//! buffer in float 4194304 random
//! buffer out float 4194304 result
//! launch share 4194304 256 in out
//! tolerance 1e-3
kernel void share(global const float *in, global float *out) {
    float v = in[get_global_id(0)], e = v - work_group_reduce_min(v);
    out[get_global_id(0)] = work_group_scan_inclusive_add(e) / work_group_reduce_add(e);
}
