// Reads, writes, copies, fills and maps images.
#include <utility>

#include "src/api/image_transfer.h"
#include "src/api/memory.h"

namespace weft::api {
namespace {

/// Pixels in the application's memory, as it describes them.
struct HostPixels {
  const void* address;
  std::size_t row_pitch;
  std::size_t slice_pitch;
};

driver::Strided checked_host(const HostPixels& host, const ImageType& type, const driver::Extent& extent) {
  require(host.address, CL_INVALID_VALUE, "ptr is NULL");
  require(type.has_slices() || host.slice_pitch == 0, CL_INVALID_VALUE, "the slice pitch must be zero for a {}",
          type.name);
  const std::size_t row_pitch = host.row_pitch != 0 ? host.row_pitch : extent[0];
  require(row_pitch >= extent[0], CL_INVALID_VALUE, "the row pitch is {}, but a row has {} bytes", row_pitch,
          extent[0]);
  const std::size_t rows = type.has_rows() ? extent[1] : 1;
  const std::size_t slice_pitch = host.slice_pitch != 0 ? host.slice_pitch : row_pitch * rows;
  require(slice_pitch / rows >= row_pitch, CL_INVALID_VALUE,
          "the slice pitch is {}, but a slice has {} rows of {} bytes", slice_pitch, rows, row_pitch);
  return {static_cast<std::byte*>(const_cast<void*>(host.address)), type.has_rows() ? row_pitch : slice_pitch,
          slice_pitch};
}

driver::Copy& describe_read(Work& work, cl_mem handle, const size_t* origin, const size_t* region,
                            const HostPixels& host, void (*check_access)(const Memory&)) {
  const Image& image = use<Image>(work, handle, "image");
  check_access(image);
  const auto [at, extent] = checked_region(image, origin, region, "origin");
  return work.set(driver::Copy{checked_host(host, *image.layout().type, extent), at, extent});
}

}  // namespace

extern "C" {

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                          const size_t* region, size_t row_pitch, size_t slice_pitch, void* host, cl_uint wait_count,
                          const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_READ_IMAGE, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    describe_read(work, image, origin, region, {host, row_pitch, slice_pitch}, check_host_reads);
  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking, const size_t* origin,
                           const size_t* region, size_t row_pitch, size_t slice_pitch, const void* host,
                           cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_WRITE_IMAGE, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    auto& copy = describe_read(work, image, origin, region, {host, row_pitch, slice_pitch}, check_host_writes);
    std::swap(copy.to, copy.from);
  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* from_origin,
                          const size_t* to_origin, const size_t* region, cl_uint wait_count, const cl_event* wait_list,
                          cl_event* event) {
  return enqueue(queue, CL_COMMAND_COPY_IMAGE, {wait_count, wait_list, event},
                 [&](Work& work) { describe_image_copy(work, from, to, from_origin, to_origin, region); });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem from, cl_mem to, const size_t* origin,
                                  const size_t* region, size_t offset, cl_uint wait_count, const cl_event* wait_list,
                                  cl_event* event) {
  return enqueue(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, {wait_count, wait_list, event},
                 [&](Work& work) { describe_image_to_buffer_copy(work, from, to, origin, region, offset); });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem from, cl_mem to, size_t offset, const size_t* origin,
                                  const size_t* region, cl_uint wait_count, const cl_event* wait_list,
                                  cl_event* event) {
  return enqueue(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, {wait_count, wait_list, event},
                 [&](Work& work) { describe_buffer_to_image_copy(work, from, to, offset, origin, region); });
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour, const size_t* origin,
                          const size_t* region, cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_FILL_IMAGE, {wait_count, wait_list, event},
                 [&](Work& work) { describe_image_fill(work, image, colour, origin, region); });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* row_pitch, size_t* slice_pitch,
                        cl_uint wait_count, const cl_event* wait_list, cl_event* event, cl_int* error) {
  return create(queue, error, [&] {
    const NewCommand command(queue, CL_COMMAND_MAP_IMAGE, {wait_count, wait_list, event, blocking});
    Image& image = use<Image>(command.work(), handle, "image");
    const ImageLayout& layout = image.layout();
    check_mappable(image, flags);
    require(row_pitch, CL_INVALID_VALUE, "image_row_pitch is NULL");
    require(slice_pitch || !layout.type->has_slices(), CL_INVALID_VALUE, "image_slice_pitch is NULL for a {}",
            layout.type->name);
    *row_pitch = layout.row_pitch;
    if (slice_pitch) *slice_pitch = layout.type->has_slices() ? layout.slice_pitch : 0;
    return commit_map(command, image, checked_region(image, origin, region, "origin").at.base);
  });
}

}  // extern "C"
}  // namespace weft::api
