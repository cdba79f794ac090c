// Faulty kernels, each with its corrected twin: BUG is 1 or 0. A kernel begins at a line that gives the kind of
// finding, its subject, the kernel's arguments and, if it is not 64 / 16, its range. Each line that a finding must
// name ends in "//!".

//: out-of-bounds | out | buffer:256
kernel void k(global int* out) {
  out[get_global_id(0) + BUG] = 1;  //!
}

//: out-of-bounds | out | buffer:256
kernel void k(global int* out) {
  out[(int)get_global_id(0) + (BUG << 30)] = 1;  //!
}

//: out-of-bounds | out | buffer:256
kernel void k(global int* out) {
  (out + (BUG ? INT_MIN : -8))[(int)get_global_id(0) + (BUG ? INT_MIN : 8)] = 1;  //!
}

//: out-of-bounds | out | buffer:256
kernel void k(global int (*out)[16]) {
  out[(uint)get_group_id(0) + (BUG << 26)][(int)get_local_id(0)] = 1;  //!
}

//: out-of-bounds | in | buffer:256 buffer:256
int before(global int* p, int i) { return p[i - BUG]; }  //!
kernel void k(global int* in, global int* out) { out[get_global_id(0)] = before(in, get_global_id(0)); }

//: out-of-bounds | part | buffer:512 sub:256
kernel void k(global int* whole, global int* part) {
  global int* p = get_group_id(0) == 0 ? part : whole + 16;
  p[(int)get_global_id(0) - BUG] = 1;  //!
}

//: out-of-bounds | in | buffer:1024 buffer:256
kernel void k(global float* in, global float* out) {
  out[get_global_id(0)] = vload4(0, in + 4 * get_global_id(0) + BUG).x;  //!
}

//: out-of-bounds | tile | buffer:256 local:64
kernel void k(global int* out, local int* tile) {
  tile[get_local_id(0) + BUG] = 1;  //!
}

//: out-of-bounds | table | buffer:256
constant int table[4] = {1, 2, 3, 4};
kernel void k(global int* out) {
  out[get_global_id(0)] = table[get_global_id(0) % (4 + BUG)];  //!
}

//: out-of-bounds | values | buffer:256
kernel void k(global int* out) {
  int values[4];
  for (int* p = values; p < values + 4 + BUG; ++p) *p = 1;  //!
  out[get_global_id(0)] = values[out[get_global_id(0)] % 4];
}

//: out-of-bounds | counts | buffer:32
kernel void k(global int* counts) {
  atomic_inc(counts + get_global_id(0) % (8 + BUG));  //!
}

//: out-of-bounds | absent | null
kernel void k(global int* absent) {
  if (absent || BUG) absent[get_global_id(0)] = 1;  //!
}

//: out-of-bounds | middle | svm:256
kernel void k(global int* middle) {
  middle[(int)get_global_id(0) - 4 - BUG] = 1;  //!
}

//: out-of-bounds | | table:256
typedef struct { global int* items; } List;
kernel void k(global List* list) {
  list->items[get_global_id(0) + BUG] = 1;  //!
}

//: out-of-bounds | picture | image:8 | 8,8 / 4,4
kernel void k(write_only image2d_t picture) {
  write_imagef(picture, (int2)(get_global_id(0), get_global_id(1) + BUG), 1.0f);  //!
}

//: out-of-bounds | picture | image:8 buffer:256
kernel void k(image2d_t picture, global float* out) {
  const sampler_t sampler = CLK_FILTER_NEAREST | (BUG ? CLK_ADDRESS_NONE : CLK_ADDRESS_CLAMP);
  out[get_global_id(0)] = read_imagef(picture, sampler, (int2)(get_global_id(0), 0)).x;  //!
}

//: misaligned | bytes | buffer:2048
kernel void k(global char* bytes) {
  ((global int4*)(bytes + (BUG ? 4 : 16)))[get_global_id(0)] = 1;  //!
}

//: read-only | in | readonly:256 buffer:256
kernel void k(global int* in, global int* out) {
  (BUG ? in : out)[get_global_id(0)] = 1;  //!
}

//: race | tile | buffer:256
kernel void k(global int* out) {
  local int tile[16];
  const int i = get_local_id(0);
  tile[i] = i;  //!
  if (!BUG) barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = tile[max(i - 1, 0)];  //!
}

//: race | tile | buffer:256
kernel void k(global int* out) {
  local uchar tile[16];
  const int i = get_local_id(0);
  tile[i] = i;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uchar next = tile[min(i + 1, 15)];  //!
  if (!BUG) barrier(CLK_LOCAL_MEM_FENCE);
  tile[i] = next;  //!
}

//: race | data | buffer:256 buffer:256
kernel void k(global int* data, global int* out) {
  const int i = get_global_id(0);
  data[i] = -i;  //!
  barrier(BUG ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
  out[i] = data[i ^ 1];  //!
}

//: race | out | buffer:256
kernel void k(global int* out) {
  if (get_local_id(0) == 0) out[0] = BUG ? get_group_id(0) : 7;  //!
}

//: race | part | buffer:512 sub:128 | 64 / 64
kernel void k(global int* whole, global int* part) {
  const int i = get_global_id(0);
  if (i == 0) whole[BUG ? 33 : 31] = -1;  //!
  if (i == 1) part[1] = -2;  //!
}

//: race | total | buffer:4 | 16 / 16
kernel void k(global int* total) {
  if (get_global_id(0) == 0) atomic_inc(total);  //!
  if (get_global_id(0) == 1) BUG ? *total = -1 : atomic_xchg(total, -1);  //!
}

//: divergent-barrier | | buffer:256
kernel void k(global int* out) {
  if (get_local_id(0) < (BUG ? 8 : 16)) barrier(CLK_LOCAL_MEM_FENCE);  //!
}  //!

//: divergent-barrier | | buffer:256
kernel void k(global int* out) {
  for (int i = BUG ? get_local_id(0) : 0; i < 20; i += 16) {
    barrier(CLK_LOCAL_MEM_FENCE);  //!
  }
}  //!

//: uninitialized | bins | buffer:256
kernel void k(global int* out) {
  local int bins[17];
  if (get_local_id(0) >= BUG) bins[get_local_id(0)] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_inc(bins + get_local_id(0) % 4);  //!
}

//: uninitialized | tile | buffer:256
kernel void k(global int* data) {
  local int tile[16];
  event_t copied = async_work_group_copy(tile, data + get_group_id(0) * 16, 16 - BUG, 0);
  wait_group_events(1, &copied);
  data[get_global_id(0)] = work_group_reduce_add(tile[get_local_id(0)]);  //!
}

//: race | data | buffer:256
kernel void k(global int* data) {
  const int other = data[get_global_id(0) ^ 1];  //!
  if (!BUG) barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) % 2) data[get_global_id(0)] = other + 1;  //!
}
