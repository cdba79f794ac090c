// Declares the built-in functions of the extensions that Clang's own table lacks.
//
// Reading this takes longer than most kernels do, so a program gets it only after failing to build for want of one of
// these names. `kExtensionNames` in clang_arguments.cpp lists how they begin.

#define __WEFT_DECLARE __attribute__((overloadable, convergent))

#define __WEFT_UP_TO_8(M, ...) M(__VA_ARGS__, ) M(__VA_ARGS__, 2) M(__VA_ARGS__, 4) M(__VA_ARGS__, 8)
#define __WEFT_WIDTHS(M, ...) __WEFT_UP_TO_8(M, __VA_ARGS__) M(__VA_ARGS__, 3) M(__VA_ARGS__, 16)

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define __WEFT_HALF(M, ...) M(half, __VA_ARGS__)
#else
#define __WEFT_HALF(M, ...)
#endif

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define __WEFT_DOUBLE(M, ...) M(double, __VA_ARGS__)
#else
#define __WEFT_DOUBLE(M, ...)
#endif

// `T name_reduce_op(T)` and its two scans.
#define __WEFT_COLLECTIVES(T, name, op)         \
  __WEFT_DECLARE T name##_reduce_##op(T);         \
  __WEFT_DECLARE T name##_scan_inclusive_##op(T); \
  __WEFT_DECLARE T name##_scan_exclusive_##op(T);

#ifdef cl_khr_work_group_uniform_arithmetic
#define __WEFT_INTEGER_COLLECTIVES(T)    \
  __WEFT_COLLECTIVES(T, work_group, mul) \
  __WEFT_DECLARE T work_group_reduce_and(T), work_group_scan_inclusive_and(T), work_group_scan_exclusive_and(T); \
  __WEFT_DECLARE T work_group_reduce_or(T), work_group_scan_inclusive_or(T), work_group_scan_exclusive_or(T);    \
  __WEFT_DECLARE T work_group_reduce_xor(T), work_group_scan_inclusive_xor(T), work_group_scan_exclusive_xor(T);
__WEFT_INTEGER_COLLECTIVES(int)
__WEFT_INTEGER_COLLECTIVES(uint)
__WEFT_INTEGER_COLLECTIVES(long)
__WEFT_INTEGER_COLLECTIVES(ulong)
__WEFT_COLLECTIVES(float, work_group, mul)
__WEFT_HALF(__WEFT_COLLECTIVES, work_group, mul)
__WEFT_DOUBLE(__WEFT_COLLECTIVES, work_group, mul)
__WEFT_COLLECTIVES(int, work_group, logical_and)
__WEFT_COLLECTIVES(int, work_group, logical_or)
__WEFT_COLLECTIVES(int, work_group, logical_xor)
#endif

#ifdef cl_khr_async_work_group_copy_fence
__WEFT_DECLARE void async_work_group_copy_fence(cl_mem_fence_flags);
#endif

#ifdef cl_khr_extended_async_copies
#define __WEFT_COPIES(to, from)                                                                                      \
  __WEFT_DECLARE event_t async_work_group_copy_2D2D(to void*, size_t, const from void*, size_t, size_t, size_t,      \
                                                    size_t, size_t, size_t, event_t);                                \
  __WEFT_DECLARE event_t async_work_group_copy_3D3D(to void*, size_t, const from void*, size_t, size_t, size_t,      \
                                                    size_t, size_t, size_t, size_t, size_t, size_t, event_t);
__WEFT_COPIES(__local, __global)
__WEFT_COPIES(__global, __local)
#endif

#ifdef cl_intel_subgroups
#define __WEFT_SHUFFLES(T, N)                                        \
  __WEFT_DECLARE T##N intel_sub_group_shuffle(T##N, uint);            \
  __WEFT_DECLARE T##N intel_sub_group_shuffle_xor(T##N, uint);        \
  __WEFT_DECLARE T##N intel_sub_group_shuffle_down(T##N, T##N, uint); \
  __WEFT_DECLARE T##N intel_sub_group_shuffle_up(T##N, T##N, uint);
__WEFT_WIDTHS(__WEFT_SHUFFLES, int)
__WEFT_WIDTHS(__WEFT_SHUFFLES, uint)
__WEFT_WIDTHS(__WEFT_SHUFFLES, float)
__WEFT_SHUFFLES(long, )
__WEFT_SHUFFLES(ulong, )
__WEFT_HALF(__WEFT_SHUFFLES, )
__WEFT_DOUBLE(__WEFT_SHUFFLES, )

#define __WEFT_IMAGE_BLOCKS(T, suffix, reading, writing)                         \
  __WEFT_DECLARE T intel_sub_group_block_read##suffix(reading image2d_t, int2); \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix(writing image2d_t, int2, T);

#ifdef __opencl_c_read_write_images
#define __WEFT_READ_WRITE_BLOCKS(T, suffix) __WEFT_IMAGE_BLOCKS(T, suffix, __read_write, __read_write)
#else
#define __WEFT_READ_WRITE_BLOCKS(T, suffix)
#endif

#define __WEFT_BLOCKS(T, suffix, N)                                                 \
  __WEFT_DECLARE T##N intel_sub_group_block_read##suffix##N(const __global T*);     \
  __WEFT_DECLARE void intel_sub_group_block_write##suffix##N(__global T*, T##N);    \
  __WEFT_IMAGE_BLOCKS(T##N, suffix##N, __read_only, __write_only)                   \
  __WEFT_READ_WRITE_BLOCKS(T##N, suffix##N)
__WEFT_UP_TO_8(__WEFT_BLOCKS, uint, )
__WEFT_UP_TO_8(__WEFT_BLOCKS, uint, _ui)

#define __WEFT_BROADCAST(T, N) __WEFT_DECLARE T##N intel_sub_group_broadcast(T##N, uint);
#define __WEFT_NARROW(T)                      \
  __WEFT_WIDTHS(__WEFT_SHUFFLES, T)           \
  __WEFT_UP_TO_8(__WEFT_BROADCAST, T)         \
  __WEFT_BROADCAST(T, 3)                      \
  __WEFT_COLLECTIVES(T, intel_sub_group, add) \
  __WEFT_COLLECTIVES(T, intel_sub_group, min) \
  __WEFT_COLLECTIVES(T, intel_sub_group, max)

#ifdef cl_intel_subgroups_char
__WEFT_NARROW(char)
__WEFT_NARROW(uchar)
__WEFT_UP_TO_8(__WEFT_BLOCKS, uchar, _uc)
__WEFT_BLOCKS(uchar, _uc, 16)
#endif

#ifdef cl_intel_subgroups_short
__WEFT_NARROW(short)
__WEFT_NARROW(ushort)
__WEFT_UP_TO_8(__WEFT_BLOCKS, ushort, _us)
__WEFT_BLOCKS(ushort, _us, 16)
#endif

#ifdef cl_intel_subgroups_long
__WEFT_UP_TO_8(__WEFT_BLOCKS, ulong, _ul)
#endif
#endif

#pragma OPENCL EXTENSION all : disable
