// Entry points for memory objects of any type, and the rules of their flags.
#include "src/api/memory.h"

#include <bit>

#include "src/api/reply.h"

namespace weft::api {
namespace {

void check_immutable_flags(cl_mem_flags flags) {
  require(
      !(flags & CL_MEM_IMMUTABLE_EXT) || !(flags & (CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_HOST_WRITE_ONLY)),
      CL_INVALID_VALUE, "flags allows writing to an immutable object");
}

cl_mem_flags with_default_access(cl_mem_flags flags) {
  return flags & (kKernelAccessFlags | CL_MEM_IMMUTABLE_EXT) ? flags : flags | CL_MEM_READ_WRITE;
}

void reply_memory_info(const Memory& memory, cl_mem_info name, const Reply& reply) {
  switch (name) {
    case CL_MEM_TYPE: return reply(memory.type());
    case CL_MEM_FLAGS: return reply(memory.flags());
    case CL_MEM_SIZE: return reply(memory.size());
    case CL_MEM_HOST_PTR: return reply(memory.flags() & CL_MEM_USE_HOST_PTR ? memory.data() : nullptr);
    case CL_MEM_MAP_COUNT: return reply(memory.map_count());
    case CL_MEM_REFERENCE_COUNT: return reply(memory.user_count());
    case CL_MEM_CONTEXT: return reply(memory.context());
    case CL_MEM_ASSOCIATED_MEMOBJECT: return reply(handle_of(memory.parent()));
    case CL_MEM_OFFSET: return reply(memory.offset());
    case CL_MEM_USES_SVM_POINTER: return reply(memory.is_shared_memory());
    case CL_MEM_PROPERTIES: return reply(memory.properties());
    case CL_MEM_DEVICE_ADDRESS_EXT:
      require(memory.has_device_address(), CL_INVALID_OPERATION,
              "the object was not made with CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT");
      return reply(std::vector(memory.context().devices().size(), memory.data()));
    default: Reply::unknown(name);
  }
}

}  // namespace

void check_flag_combination(cl_mem_flags flags) {
  constexpr cl_mem_flags kKnown = kKernelAccessFlags | kHostAccessFlags | kHostPointerFlags | CL_MEM_IMMUTABLE_EXT;
  require(!(flags & ~kKnown), CL_INVALID_VALUE, "flags has the unknown bits {:#x}", flags & ~kKnown);
  require(std::popcount(flags & kKernelAccessFlags) <= 1, CL_INVALID_VALUE, "flags names two kinds of kernel access");
  require(std::popcount(flags & kHostAccessFlags) <= 1, CL_INVALID_VALUE, "flags names two kinds of host access");
}

cl_mem_flags checked_flags(cl_mem_flags flags, const void* host_pointer) {
  check_flag_combination(flags);
  check_immutable_flags(flags);
  require(!(flags & CL_MEM_USE_HOST_PTR) || (flags & kHostPointerFlags) == CL_MEM_USE_HOST_PTR, CL_INVALID_VALUE,
          "CL_MEM_USE_HOST_PTR excludes CL_MEM_ALLOC_HOST_PTR and CL_MEM_COPY_HOST_PTR");
  const bool takes_pointer = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
  require(takes_pointer || !(flags & CL_MEM_IMMUTABLE_EXT), CL_INVALID_VALUE,
          "an immutable object needs its contents from CL_MEM_USE_HOST_PTR or CL_MEM_COPY_HOST_PTR");
  require(takes_pointer == (host_pointer != nullptr), CL_INVALID_HOST_PTR,
          "host_ptr is {}, but flags has {} CL_MEM_USE_HOST_PTR {} CL_MEM_COPY_HOST_PTR",
          host_pointer ? "given" : "NULL", host_pointer ? "neither" : "either", host_pointer ? "nor" : "or");
  return with_default_access(flags);
}

cl_mem_flags inherited_flags(const Memory& parent, cl_mem_flags flags) {
  check_flag_combination(flags);
  require(!(flags & kHostPointerFlags), CL_INVALID_VALUE, "flags names a host pointer for an object made from another");
  const cl_mem_flags outer = parent.flags();
  flags |= outer & (kHostPointerFlags | CL_MEM_IMMUTABLE_EXT);
  check_immutable_flags(flags);

  const cl_mem_flags kernel = flags & kKernelAccessFlags;
  const cl_mem_flags host = flags & kHostAccessFlags;
  require(!kernel || !(outer & (CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY)) || (outer & kernel), CL_INVALID_VALUE,
          "flags gives kernels an access that the parent object forbids");
  require(!host || host == CL_MEM_HOST_NO_ACCESS || !(outer & kHostAccessFlags) || (outer & host), CL_INVALID_VALUE,
          "flags gives the host an access that the parent object forbids");
  return flags | (kernel ? 0 : outer & kKernelAccessFlags) | (host ? 0 : outer & kHostAccessFlags);
}

void check_host_reads(const Memory& memory) {
  require(!(memory.flags() & (CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS)), CL_INVALID_OPERATION,
          "the object's flags forbid the host to read it");
}

void check_host_writes(const Memory& memory) {
  require(!(memory.flags() & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)), CL_INVALID_OPERATION,
          "the object's flags forbid the host to write it");
  check_mutable(memory);
}

void check_mutable(const Memory& memory) {
  require(!(memory.flags() & CL_MEM_IMMUTABLE_EXT), CL_INVALID_OPERATION, "the destination is immutable");
}

void check_map_flags(cl_map_flags flags) {
  require(!(flags & ~(CL_MAP_READ | CL_MAP_WRITE)) || flags == CL_MAP_WRITE_INVALIDATE_REGION, CL_INVALID_VALUE,
          "map_flags {:#x} is not a valid combination", flags);
}

void check_mappable(const Memory& memory, cl_map_flags flags) {
  check_map_flags(flags);
  if (flags & CL_MAP_READ) check_host_reads(memory);
  if (flags & (CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION)) check_host_writes(memory);
}

void* commit_map(const NewCommand& command, Memory& memory, void* address) {
  memory.add_mapping(address);
  try {
    command.commit();
  } catch (...) {
    memory.remove_mapping(address);
    throw;
  }
  return address;
}

void check_migration_flags(cl_mem_migration_flags flags) {
  require(!(flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)), CL_INVALID_VALUE,
          "flags {:#x} is not a set of migration flags", flags);
}

extern "C" {

cl_int clRetainMemObject(cl_mem memory) { return retain<Memory>(memory); }
cl_int clReleaseMemObject(cl_mem memory) { return release<Memory>(memory); }

cl_int clGetMemObjectInfo(cl_mem memory, cl_mem_info name, size_t capacity, void* value, size_t* size) {
  return call(memory, [&] { reply_memory_info(get<Memory>(memory, "memobj"), name, {capacity, value, size}); });
}

cl_int clSetMemObjectDestructorCallback(cl_mem handle, void (*notify)(cl_mem, void*), void* data) {
  return call(handle, [&] {
    Memory& memory = get<Memory>(handle, "memobj");
    require(notify, CL_INVALID_VALUE, "pfn_notify is NULL");
    memory.destructor_callbacks().add([=] { notify(handle, data); });
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem handle, void* address, cl_uint wait_count,
                               const cl_event* wait_list, cl_event* event) {
  return call(queue, [&] {
    const NewCommand command(queue, CL_COMMAND_UNMAP_MEM_OBJECT, {wait_count, wait_list, event});
    const Ref memory(use<Memory>(command.work(), handle, "memobj"));
    require(memory->type() != CL_MEM_OBJECT_PIPE, CL_INVALID_MEM_OBJECT, "memobj is a pipe");
    require(memory->is_mapped(address), CL_INVALID_VALUE, "mapped_ptr is not a mapping of memobj");
    command.commit();
    memory->remove_mapping(address);
  });
}

// There is one copy of each object, so migrating moves nothing.
cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint count, const cl_mem* handles,
                                  cl_mem_migration_flags flags, cl_uint wait_count, const cl_event* wait_list,
                                  cl_event* event) {
  return enqueue(queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, {wait_count, wait_list, event}, [&](Work& work) {
    for (cl_mem handle : required_list(count, handles, "mem_objects")) {
      use<Memory>(work, handle, "an entry of mem_objects");
    }
    check_migration_flags(flags);
  });
}

}  // extern "C"
}  // namespace weft::api
