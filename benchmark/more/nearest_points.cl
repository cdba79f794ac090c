// The four nearest of many points, kept sorted in a private array.
//! buffer points float 8192 random
//! buffer queries float 32768 random
//! buffer nearest float 32768 result
//! launch search 8192 64 points queries nearest int:2048
//! tolerance 1e-5
kernel void search(global const float4 *points, global const float4 *queries, global float *nearest, int count) {
    float4 query = queries[get_global_id(0)];
    float best[4] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        float d = distance(query, points[i]);
        if (d >= best[3]) continue;
        int j = 3;
        for (; j > 0 && best[j - 1] > d; j--) best[j] = best[j - 1];
        best[j] = d;
    }
    for (int j = 0; j < 4; j++) nearest[4 * get_global_id(0) + j] = best[j];
}
