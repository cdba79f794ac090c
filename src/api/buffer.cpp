// Makes buffers, sub-buffers and pipes.
#include "src/api/memory.h"
#include "src/api/reply.h"
#include "src/api/transfer.h"
#include "src/core/capabilities.h"

namespace weft::api {
namespace {

Ref<Buffer> make_buffer(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags, size_t size,
                        void* host_pointer) {
  Context& context = get<Context>(handle, "context");
  Memory::Description description{.size = size};
  description.properties = read_properties(properties, CL_INVALID_PROPERTY, [&](auto name, auto value) {
    description.has_device_address = value == CL_TRUE;
    return name == CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT && value <= CL_TRUE;
  });
  description.flags = checked_flags(flags, host_pointer);
  require(size != 0 && size <= context.max_allocation_bytes(), CL_INVALID_BUFFER_SIZE,
          "size is {}, and must be from 1 to {}", size, context.max_allocation_bytes());
  if (const auto shared = host_pointer ? context.shared_memory().find(host_pointer) : nullptr) {
    require(size <= shared->bytes_from(host_pointer), CL_INVALID_BUFFER_SIZE,
            "size is {}, but the SVM allocation has {} bytes from host_ptr on", size, shared->bytes_from(host_pointer));
  }
  return make_ref<Buffer>(context, description, host_pointer);
}

const cl_buffer_region& checked_region(const Buffer& parent, cl_buffer_create_type type, const void* info) {
  require(type == CL_BUFFER_CREATE_TYPE_REGION, CL_INVALID_VALUE, "buffer_create_type {:#x} is unknown", type);
  require(info, CL_INVALID_VALUE, "buffer_create_info is NULL");
  const auto& region = *static_cast<const cl_buffer_region*>(info);
  require(region.size != 0, CL_INVALID_BUFFER_SIZE, "the region is empty");
  checked_range(parent, region.origin, region.size, "buffer");
  require(region.origin % kBaseAlignment == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET,
          "the region's origin is {}, not a multiple of {}", region.origin, kBaseAlignment);
  return region;
}

}  // namespace

extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host_pointer, cl_int* error) {
  return create(context, error, [&] { return make_buffer(context, nullptr, flags, size, host_pointer); });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                    size_t size, void* host_pointer, cl_int* error) {
  return create(context, error, [&] { return make_buffer(context, properties, flags, size, host_pointer); });
}

cl_mem clCreateSubBuffer(cl_mem handle, cl_mem_flags flags, cl_buffer_create_type type, const void* info,
                         cl_int* error) {
  return create(handle, error, [&] {
    Buffer& parent = get<Buffer>(handle, "buffer");
    require(!parent.parent(), CL_INVALID_MEM_OBJECT, "buffer is itself a sub-buffer");
    const cl_mem_flags all_flags = inherited_flags(parent, flags);
    return make_ref<Buffer>(parent, all_flags, checked_region(parent, type, info));
  });
}

cl_mem clCreatePipe(cl_context handle, cl_mem_flags flags, cl_uint packet_size, cl_uint max_packets,
                    const cl_pipe_properties* properties, cl_int* error) {
  return create(handle, error, [&] {
    constexpr cl_mem_flags kPipeFlags = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS;
    Context& context = get<Context>(handle, "context");
    require(supports("__opencl_c_pipes"), CL_INVALID_OPERATION, "the devices have no pipes");
    require(!(flags & ~kPipeFlags), CL_INVALID_VALUE, "flags may only be CL_MEM_READ_WRITE and CL_MEM_HOST_NO_ACCESS");
    require(!properties, CL_INVALID_VALUE, "properties must be NULL");
    require(packet_size != 0 && packet_size <= kMaxPipePacketBytes, CL_INVALID_PIPE_SIZE,
            "pipe_packet_size is {}, and must be from 1 to {}", packet_size, kMaxPipePacketBytes);
    require(max_packets != 0, CL_INVALID_PIPE_SIZE, "pipe_max_packets is zero");
    return make_ref<Pipe>(context, flags ? flags : kPipeFlags, packet_size, max_packets);
  });
}

cl_int clGetPipeInfo(cl_mem handle, cl_pipe_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Pipe& pipe = get<Pipe>(handle, "pipe");
    switch (name) {
      case CL_PIPE_PACKET_SIZE: return reply(pipe.packet_size());
      case CL_PIPE_MAX_PACKETS: return reply(pipe.max_packets());
      case CL_PIPE_PROPERTIES: return reply(pipe.properties());
      default: Reply::unknown(name);
    }
  });
}

}  // extern "C"
}  // namespace weft::api
