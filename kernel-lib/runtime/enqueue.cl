// Device-side enqueue, under the names that Clang calls. The host keeps the queues and events, and runs the blocks.
//
// Where Clang passes a block's kernel, an executable has that kernel's index, cast to a pointer.
#include "kernel-lib/builtin.h"

typedef global void* Queue;
typedef generic void* Kernel;
typedef generic void* Block;
typedef generic void* Events;

int weft_rt_enqueue_block(ulong host, Queue queue, const private ndrange_t* range, uint wait_count, Events waits,
                          Events event, ulong kernel_index, Block block, uint size_count, const private size_t* sizes);
int weft_rt_enqueue_marker(ulong host, queue_t queue, uint wait_count, const clk_event_t* waits, clk_event_t* event);
uint weft_rt_block_group_size(ulong host, ulong kernel_index);
uint weft_rt_block_preferred_multiple(ulong host, ulong kernel_index);
uint weft_rt_block_sub_group_size(ulong host, ulong kernel_index, const private ndrange_t* range);
uint weft_rt_block_sub_group_count(ulong host, ulong kernel_index, const private ndrange_t* range);
queue_t weft_rt_default_queue(ulong host);
clk_event_t weft_rt_create_user_event(ulong host);
void weft_rt_set_user_event_status(clk_event_t event, int status);
void weft_rt_retain_event(clk_event_t event);
void weft_rt_release_event(clk_event_t event);
void weft_rt_capture_profiling(clk_event_t event, global void* times);

ulong __weft_cast_event(clk_event_t event);

HELPER ulong host(void) { return __weft_launch()->host; }

// A block starts once its parent has ended, which satisfies every value of `flags`.
int __enqueue_kernel_events_varargs(Queue queue, int flags, const private ndrange_t* range, uint wait_count,
                                    Events waits, Events event, Kernel index, Block block, uint size_count,
                                    const private size_t* sizes) {
  return weft_rt_enqueue_block(host(), queue, range, wait_count, waits, event, (ulong)index, block, size_count, sizes);
}

int __enqueue_kernel_varargs(Queue queue, int flags, const private ndrange_t* range, Kernel index, Block block,
                             uint size_count, const private size_t* sizes) {
  return __enqueue_kernel_events_varargs(queue, flags, range, 0, NULL, NULL, index, block, size_count, sizes);
}

int __enqueue_kernel_basic_events(Queue queue, int flags, const private ndrange_t* range, uint wait_count, Events waits,
                                  Events event, Kernel index, Block block) {
  return __enqueue_kernel_events_varargs(queue, flags, range, wait_count, waits, event, index, block, 0, NULL);
}

int __enqueue_kernel_basic(Queue queue, int flags, const private ndrange_t* range, Kernel index, Block block) {
  return __enqueue_kernel_basic_events(queue, flags, range, 0, NULL, NULL, index, block);
}

uint __get_kernel_work_group_size_impl(Kernel index, Block block) {
  return weft_rt_block_group_size(host(), (ulong)index);
}

uint __get_kernel_preferred_work_group_size_multiple_impl(Kernel index, Block block) {
  return weft_rt_block_preferred_multiple(host(), (ulong)index);
}

uint __get_kernel_max_sub_group_size_for_ndrange_impl(const private ndrange_t* range, Kernel index, Block block) {
  return weft_rt_block_sub_group_size(host(), (ulong)index, range);
}

uint __get_kernel_sub_group_count_for_ndrange_impl(const private ndrange_t* range, Kernel index, Block block) {
  return weft_rt_block_sub_group_count(host(), (ulong)index, range);
}

// OpenCL C has no names for the next two, which only SPIR-V asks.

HELPER uint sub_group_size_of(Kernel index) {
  const ndrange_t one_item = {.workDimension = 1, .globalWorkSize = {1}};
  return weft_rt_block_sub_group_size(host(), (ulong)index, &one_item);
}

uint __get_kernel_max_num_sub_groups_impl(Kernel index, Block block) {
  return (weft_rt_block_group_size(host(), (ulong)index) - 1) / sub_group_size_of(index) + 1;
}

uint __get_kernel_local_size_for_sub_group_count_impl(uint count, Kernel index, Block block) {
  const ulong size = (ulong)count * sub_group_size_of(index);
  return size <= weft_rt_block_group_size(host(), (ulong)index) ? size : 0;
}

BUILTIN int enqueue_marker(queue_t queue, uint wait_count, const clk_event_t* waits, clk_event_t* event) {
  return weft_rt_enqueue_marker(host(), queue, wait_count, waits, event);
}

BUILTIN queue_t get_default_queue(void) { return weft_rt_default_queue(host()); }
BUILTIN clk_event_t create_user_event(void) { return weft_rt_create_user_event(host()); }
BUILTIN void set_user_event_status(clk_event_t event, int status) { weft_rt_set_user_event_status(event, status); }
BUILTIN void retain_event(clk_event_t event) { weft_rt_retain_event(event); }
BUILTIN void release_event(clk_event_t event) { weft_rt_release_event(event); }

BUILTIN bool is_valid_event(clk_event_t event) {
  const ulong bits = __weft_cast_event(event);
  return bits != 0 && bits != ULONG_MAX;
}

BUILTIN void capture_event_profiling_info(clk_event_t event, clk_profiling_info name, global void* value) {
  if (name == CLK_PROFILING_COMMAND_EXEC_TIME) weft_rt_capture_profiling(event, value);
}

// A group size of zero leaves the choice to the driver.
HELPER ndrange_t make_range(uint dimensions, const private size_t* offset, const private size_t* global_size,
                            const private size_t* group_size) {
  ndrange_t range = {dimensions, {0, 0, 0}, {1, 1, 1}, {0, 0, 0}};
#define SET_DIMENSION(d)                                     \
  if (d < dimensions) {                                      \
    range.globalWorkOffset[d] = offset ? offset[d] : 0;      \
    range.globalWorkSize[d] = global_size[d];                \
    range.localWorkSize[d] = group_size ? group_size[d] : 0; \
  }
  SET_DIMENSION(0) SET_DIMENSION(1) SET_DIMENSION(2) return range;
}

BUILTIN ndrange_t ndrange_1D(size_t offset, size_t global_size, size_t group_size) {
  return make_range(1, &offset, &global_size, &group_size);
}
BUILTIN ndrange_t ndrange_1D(size_t global_size, size_t group_size) { return ndrange_1D(0, global_size, group_size); }
BUILTIN ndrange_t ndrange_1D(size_t global_size) { return ndrange_1D(0, global_size, 0); }

#define RANGES(N)                                                                                         \
  BUILTIN ndrange_t ndrange_##N##D(const private size_t* offset, const private size_t* global_size,       \
                                   const private size_t* group_size) {                                    \
    return make_range(N, offset, global_size, group_size);                                                \
  }                                                                                                       \
  BUILTIN ndrange_t ndrange_##N##D(const private size_t* global_size, const private size_t* group_size) { \
    return make_range(N, NULL, global_size, group_size);                                                  \
  }                                                                                                       \
  BUILTIN ndrange_t ndrange_##N##D(const private size_t* global_size) { return make_range(N, NULL, global_size, NULL); }

RANGES(2)
RANGES(3)
