// The entry points that record a command in a command buffer. They describe their work as those of queues do.
#include "src/api/api.h"
#include "src/api/extension_functions.h"
#include "src/api/image_transfer.h"
#include "src/api/transfer.h"
#include "src/core/capabilities.h"
#include "src/core/command_buffer.h"

namespace weft::api {
namespace {

/// The parameters that begin and end every clCommand* call.
struct Recording {
  cl_command_buffer_khr buffer;
  cl_command_queue queue;
  const cl_properties* properties;
  cl_uint wait_count;
  const cl_sync_point_khr* wait_list;
  cl_sync_point_khr* sync_point;
  cl_mutable_command_khr* mutable_handle;
};

/// `describe` fills in the work, and returns its `Dispatch` if it is to have one.
template <typename Describe>
void record_in_buffer(const Recording& recording, const Describe& describe) {
  CommandBuffer& buffer = get<CommandBuffer>(recording.buffer, "command_buffer");
  require(!recording.queue, CL_INVALID_COMMAND_QUEUE, "command_queue must be NULL");
  const auto waits = optional_list(recording.wait_count, recording.wait_list, "sync_point_wait_list",
                                   CL_INVALID_SYNC_POINT_WAIT_LIST_KHR);
  const auto recorded = make_ref<RecordedWork>(buffer.queue());
  const Ref<Dispatch> dispatch = describe(buffer, recorded->work);
  const cl_sync_point_khr point = buffer.record(recorded, waits, dispatch);
  if (recording.sync_point) *recording.sync_point = point;
  if (recording.mutable_handle) *recording.mutable_handle = handle_of(dispatch.get());
}

/// The whole of an entry point for a command that cannot be changed.
template <typename Describe>
cl_int record(const Recording& recording, const Describe& describe,
              const char* entry_point = __builtin_FUNCTION()) noexcept {
  const auto describe_fixed = [&](CommandBuffer& /*buffer*/, Work& work) {
    require(!recording.properties || *recording.properties == 0, CL_INVALID_VALUE, "this command takes no properties");
    require(!recording.mutable_handle, CL_INVALID_VALUE, "mutable_handle must be NULL");
    describe(work);
    return nullptr;
  };
  return call(recording.buffer, [&] { record_in_buffer(recording, describe_fixed); }, entry_point);
}

Dispatch::Properties dispatch_properties(const CommandBuffer& buffer, const cl_properties* list, bool has_local_size) {
  constexpr cl_bitfield kSameGroups = CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR;
  Dispatch::Properties properties{.updatable = kMutableDispatchFields};
  cl_bitfield asserts = buffer.properties().asserts;
  properties.list = read_properties(list, CL_INVALID_VALUE, [&](cl_properties name, cl_properties value) {
    if (name == CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR) {
      properties.updatable = value;
      return !(value & ~kMutableDispatchFields);
    }
    asserts |= value;
    return name == CL_MUTABLE_DISPATCH_ASSERTS_KHR && !(value & ~kSameGroups);
  });
  require(has_local_size || !(asserts & kSameGroups), CL_INVALID_VALUE,
          "local_work_size is NULL, but the number of work-groups is asserted not to grow");
  if (!(buffer.properties().flags & CL_COMMAND_BUFFER_MUTABLE_KHR)) properties.updatable = 0;
  return properties;
}

cl_int clCommandNDRangeKernelKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                                 cl_kernel kernel_handle, cl_uint dimensions, const size_t* offset,
                                 const size_t* global, const size_t* local, cl_uint count,
                                 const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                                 cl_mutable_command_khr* handle) {
  const auto describe = [&](CommandBuffer& owner, Work& work) {
    Kernel& kernel = get_in<Kernel>(work.context(), kernel_handle, "kernel");
    auto dispatch = make_ref<Dispatch>(owner, kernel, dispatch_properties(owner, properties, local),
                                       NdRange(dimensions, offset, global, local));
    dispatch->describe(work, dispatch->state());
    return dispatch;
  };
  return call(buffer, [&] { record_in_buffer({buffer, queue, properties, count, waits, point, handle}, describe); });
}

cl_int clCommandBarrierWithWaitListKHR(cl_command_buffer_khr buffer, cl_command_queue queue,
                                       const cl_properties* properties, cl_uint count, const cl_sync_point_khr* waits,
                                       cl_sync_point_khr* point, cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle}, [](Work& /*work*/) {});
}

cl_int clCommandCopyBufferKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                              cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size, cl_uint count,
                              const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                              cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_buffer_copy(work, from, to, from_offset, to_offset, size); });
}

cl_int clCommandCopyBufferRectKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                                  cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
                                  const size_t* region, size_t from_row_pitch, size_t from_slice_pitch,
                                  size_t to_row_pitch, size_t to_slice_pitch, cl_uint count,
                                  const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                                  cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle}, [&](Work& work) {
    describe_buffer_rect_copy(work, from, to, {from_origin, from_row_pitch, from_slice_pitch},
                              {to_origin, to_row_pitch, to_slice_pitch}, region);
  });
}

cl_int clCommandFillBufferKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                              cl_mem to, const void* pattern, size_t pattern_size, size_t offset, size_t size,
                              cl_uint count, const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                              cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_buffer_fill(work, to, pattern, pattern_size, offset, size); });
}

cl_int clCommandCopyImageKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                             cl_mem from, cl_mem to, const size_t* from_origin, const size_t* to_origin,
                             const size_t* region, cl_uint count, const cl_sync_point_khr* waits,
                             cl_sync_point_khr* point, cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_image_copy(work, from, to, from_origin, to_origin, region); });
}

cl_int clCommandCopyImageToBufferKHR(cl_command_buffer_khr buffer, cl_command_queue queue,
                                     const cl_properties* properties, cl_mem from, cl_mem to, const size_t* from_origin,
                                     const size_t* region, size_t to_offset, cl_uint count,
                                     const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                                     cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_image_to_buffer_copy(work, from, to, from_origin, region, to_offset); });
}

cl_int clCommandCopyBufferToImageKHR(cl_command_buffer_khr buffer, cl_command_queue queue,
                                     const cl_properties* properties, cl_mem from, cl_mem to, size_t from_offset,
                                     const size_t* to_origin, const size_t* region, cl_uint count,
                                     const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                                     cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_buffer_to_image_copy(work, from, to, from_offset, to_origin, region); });
}

cl_int clCommandFillImageKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                             cl_mem image, const void* colour, const size_t* origin, const size_t* region,
                             cl_uint count, const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                             cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_image_fill(work, image, colour, origin, region); });
}

cl_int clCommandSVMMemcpyKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                             void* to, const void* from, size_t size, cl_uint count, const cl_sync_point_khr* waits,
                             cl_sync_point_khr* point, cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_pointer_copy(work, to, from, size); });
}

cl_int clCommandSVMMemFillKHR(cl_command_buffer_khr buffer, cl_command_queue queue, const cl_properties* properties,
                              void* to, const void* pattern, size_t pattern_size, size_t size, cl_uint count,
                              const cl_sync_point_khr* waits, cl_sync_point_khr* point,
                              cl_mutable_command_khr* handle) {
  return record({buffer, queue, properties, count, waits, point, handle},
                [&](Work& work) { describe_pointer_fill(work, to, pattern, pattern_size, size); });
}

}  // namespace

ExtensionFunctions recording_functions() {
  return {
      WEFT_EXTENSION_FUNCTION(clCommandNDRangeKernelKHR),     WEFT_EXTENSION_FUNCTION(clCommandBarrierWithWaitListKHR),
      WEFT_EXTENSION_FUNCTION(clCommandCopyBufferKHR),        WEFT_EXTENSION_FUNCTION(clCommandCopyBufferRectKHR),
      WEFT_EXTENSION_FUNCTION(clCommandFillBufferKHR),        WEFT_EXTENSION_FUNCTION(clCommandCopyImageKHR),
      WEFT_EXTENSION_FUNCTION(clCommandCopyImageToBufferKHR), WEFT_EXTENSION_FUNCTION(clCommandCopyBufferToImageKHR),
      WEFT_EXTENSION_FUNCTION(clCommandFillImageKHR),         WEFT_EXTENSION_FUNCTION(clCommandSVMMemcpyKHR),
      WEFT_EXTENSION_FUNCTION(clCommandSVMMemFillKHR),
  };
}

}  // namespace weft::api
