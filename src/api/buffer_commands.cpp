// Reads, writes, copies, fills and maps buffers.
#include <limits>

#include "src/api/memory.h"
#include "src/api/transfer.h"

namespace weft::api {
namespace {

const Buffer& use_from_host(Work& work, cl_mem handle, const void* host, void (*check_access)(const Memory&)) {
  const Buffer& buffer = use<Buffer>(work, handle, "buffer");
  check_access(buffer);
  require(host, CL_INVALID_VALUE, "ptr is NULL");
  return buffer;
}

driver::Copy rect_to_host(const Buffer& buffer, const Rect& buffer_rect, const void* host, const Rect& host_rect,
                          const size_t* region) {
  const driver::Extent extent = checked_extent(region);
  return {checked_rect(host, std::numeric_limits<std::ptrdiff_t>::max(), host_rect, extent, "host"),
          checked_rect(buffer.data(), buffer.size(), buffer_rect, extent, "buffer"), extent};
}

}  // namespace

extern "C" {

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem handle, cl_bool blocking, size_t offset, size_t size,
                           void* host, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_READ_BUFFER, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    const Buffer& buffer = use_from_host(work, handle, host, check_host_reads);
    describe_copy(work, host, checked_range(buffer, offset, size, "buffer"), size);
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem handle, cl_bool blocking, size_t offset, size_t size,
                            const void* host, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_WRITE_BUFFER, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    const Buffer& buffer = use_from_host(work, handle, host, check_host_writes);
    describe_copy(work, checked_range(buffer, offset, size, "buffer"), host, size);
  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem handle, cl_bool blocking, const size_t* buffer_origin,
                               const size_t* host_origin, const size_t* region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch, void* host,
                               cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_READ_BUFFER_RECT, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    const Buffer& buffer = use_from_host(work, handle, host, check_host_reads);
    work.set(rect_to_host(buffer, {buffer_origin, buffer_row_pitch, buffer_slice_pitch}, host,
                          {host_origin, host_row_pitch, host_slice_pitch}, region));
  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem handle, cl_bool blocking, const size_t* buffer_origin,
                                const size_t* host_origin, const size_t* region, size_t buffer_row_pitch,
                                size_t buffer_slice_pitch, size_t host_row_pitch, size_t host_slice_pitch,
                                const void* host, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_WRITE_BUFFER_RECT, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    const Buffer& buffer = use_from_host(work, handle, host, check_host_writes);
    auto& copy = work.set(rect_to_host(buffer, {buffer_origin, buffer_row_pitch, buffer_slice_pitch}, host,
                                       {host_origin, host_row_pitch, host_slice_pitch}, region));
    std::swap(copy.to, copy.from);
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem from, cl_mem to, size_t from_offset, size_t to_offset,
                           size_t size, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_COPY_BUFFER, {wait_count, wait_list, event},
                 [&](Work& work) { describe_buffer_copy(work, from, to, from_offset, to_offset, size); });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                               const size_t* to_origin, const size_t* region, size_t from_row_pitch,
                               size_t from_slice_pitch, size_t to_row_pitch, size_t to_slice_pitch, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_COPY_BUFFER_RECT, {wait_count, wait_list, event}, [&](Work& work) {
    describe_buffer_rect_copy(work, from, to, {from_origin, from_row_pitch, from_slice_pitch},
                              {to_origin, to_row_pitch, to_slice_pitch}, region);
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_FILL_BUFFER, {wait_count, wait_list, event},
                 [&](Work& work) { describe_buffer_fill(work, buffer, pattern, pattern_size, offset, size); });
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem handle, cl_bool blocking, cl_map_flags flags, size_t offset,
                         size_t size, cl_uint wait_count, const cl_event* wait_list, cl_event* event, cl_int* error) {
  return create(queue, error, [&] {
    const NewCommand command(queue, CL_COMMAND_MAP_BUFFER, {wait_count, wait_list, event, blocking});
    Buffer& buffer = use<Buffer>(command.work(), handle, "buffer");
    check_mappable(buffer, flags);
    require(size != 0, CL_INVALID_VALUE, "size is zero");
    return commit_map(command, buffer, checked_range(buffer, offset, size, "buffer"));
  });
}

}  // extern "C"
}  // namespace weft::api
