// The entry points of cl_intel_unified_shared_memory and cl_ext_buffer_device_address. Host, device and shared
// allocations differ only in what their queries say.
#include <bit>

#include "src/api/extension_functions.h"
#include "src/api/memory.h"
#include "src/api/reply.h"
#include "src/api/transfer.h"
#include "src/core/kernel.h"

namespace weft::api {
namespace {

void* allocate(cl_unified_shared_memory_type_intel type, cl_context handle, cl_device_id device,
               const cl_mem_properties_intel* properties, size_t size, cl_uint alignment) {
  constexpr cl_mem_alloc_flags_intel kPlacements =
      CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL | CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL;
  Context& context = get<Context>(handle, "context");
  SharedAllocation::Traits traits{.usm_type = type};
  if (device || type == CL_MEM_TYPE_DEVICE_INTEL) traits.device = Ref(get_device(context.devices(), device));
  read_properties(properties, CL_INVALID_PROPERTY, [&](auto name, cl_mem_alloc_flags_intel value) {
    traits.usm_flags = value;
    return name == CL_MEM_ALLOC_FLAGS_INTEL && !(value & ~(kPlacements | CL_MEM_ALLOC_WRITE_COMBINED_INTEL)) &&
           std::popcount(value & kPlacements) <= (type == CL_MEM_TYPE_SHARED_INTEL ? 1 : 0);
  });
  return context.allocate_shared(size, alignment, std::move(traits));
}

void reply_allocation_info(const SharedAllocation* allocation, cl_mem_info_intel name, const Reply& reply) {
  const bool known = allocation && allocation->traits.usm_type != CL_MEM_TYPE_UNKNOWN_INTEL;
  const SharedAllocation::Traits traits = known ? allocation->traits : SharedAllocation::Traits{};
  switch (name) {
    case CL_MEM_ALLOC_TYPE_INTEL: return reply(traits.usm_type);
    case CL_MEM_ALLOC_FLAGS_INTEL: return reply(traits.usm_flags);
    case CL_MEM_ALLOC_DEVICE_INTEL: return reply(handle_of(traits.device.get()));
    case CL_MEM_ALLOC_BASE_PTR_INTEL: return reply(known ? allocation->storage.data() : nullptr);
    case CL_MEM_ALLOC_SIZE_INTEL: return reply(known ? allocation->storage.size() : 0);
    default: Reply::unknown(name);
  }
}

void* clHostMemAllocINTEL(cl_context context, const cl_mem_properties_intel* properties, size_t size, cl_uint alignment,
                          cl_int* error) {
  return create(context, error,
                [&] { return allocate(CL_MEM_TYPE_HOST_INTEL, context, nullptr, properties, size, alignment); });
}

void* clDeviceMemAllocINTEL(cl_context context, cl_device_id device, const cl_mem_properties_intel* properties,
                            size_t size, cl_uint alignment, cl_int* error) {
  return create(context, error,
                [&] { return allocate(CL_MEM_TYPE_DEVICE_INTEL, context, device, properties, size, alignment); });
}

void* clSharedMemAllocINTEL(cl_context context, cl_device_id device, const cl_mem_properties_intel* properties,
                            size_t size, cl_uint alignment, cl_int* error) {
  return create(context, error,
                [&] { return allocate(CL_MEM_TYPE_SHARED_INTEL, context, device, properties, size, alignment); });
}

cl_int clMemFreeINTEL(cl_context context, void* pointer) {
  return call(context, [&] { get<Context>(context, "context").free_shared(pointer, false); });
}

cl_int clMemBlockingFreeINTEL(cl_context context, void* pointer) {
  return call(context, [&] { get<Context>(context, "context").free_shared(pointer, true); });
}

cl_int clGetMemAllocInfoINTEL(cl_context context, const void* pointer, cl_mem_info_intel name, size_t capacity,
                              void* value, size_t* size) {
  return call(context, [&] {
    const Ref<SharedAllocation> allocation = get<Context>(context, "context").shared_memory().find(pointer);
    reply_allocation_info(allocation.get(), name, {capacity, value, size});
  });
}

cl_int clEnqueueMemFillINTEL(cl_command_queue queue, void* to, const void* pattern, size_t pattern_size, size_t size,
                             cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_MEMFILL_INTEL, {wait_count, wait_list, event},
                 [&](Work& work) { describe_pointer_fill(work, to, pattern, pattern_size, size); });
}

cl_int clEnqueueMemsetINTEL(cl_command_queue queue, void* to, cl_int value, size_t size, cl_uint wait_count,
                            const cl_event* wait_list, cl_event* event) {
  const auto byte = static_cast<cl_uchar>(value);
  return api::clEnqueueMemFillINTEL(queue, to, &byte, 1, size, wait_count, wait_list, event);
}

cl_int clEnqueueMemcpyINTEL(cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size,
                            cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_MEMCPY_INTEL, {wait_count, wait_list, event, blocking},
                 [&](Work& work) { describe_pointer_copy(work, to, from, size); });
}

cl_int clEnqueueMigrateMemINTEL(cl_command_queue queue, const void* pointer, size_t size, cl_mem_migration_flags flags,
                                cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_MIGRATEMEM_INTEL, {wait_count, wait_list, event}, [&](Work& work) {
    use_pointer(work, pointer, size, "ptr");
    check_migration_flags(flags);
  });
}

cl_int clEnqueueMemAdviseINTEL(cl_command_queue queue, const void* pointer, size_t size, cl_mem_advice_intel advice,
                               cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_MEMADVISE_INTEL, {wait_count, wait_list, event}, [&](Work& work) {
    use_pointer(work, pointer, size, "ptr");
    require(advice == 0, CL_INVALID_VALUE, "advice {:#x} is unknown", advice);
  });
}

cl_int clSetKernelArgDevicePointerEXT(cl_kernel kernel, cl_uint index, cl_ulong address) {
  return call(kernel, [&] {
    get<Kernel>(kernel, "kernel").arguments().set_pointer(index, std::bit_cast<void*>(address), CL_INVALID_ARG_INDEX);
  });
}

}  // namespace

ExtensionFunctions usm_functions() {
  return {
      WEFT_EXTENSION_FUNCTION(clHostMemAllocINTEL),
      WEFT_EXTENSION_FUNCTION(clDeviceMemAllocINTEL),
      WEFT_EXTENSION_FUNCTION(clSharedMemAllocINTEL),
      WEFT_EXTENSION_FUNCTION(clMemFreeINTEL),
      WEFT_EXTENSION_FUNCTION(clMemBlockingFreeINTEL),
      WEFT_EXTENSION_FUNCTION(clGetMemAllocInfoINTEL),
      WEFT_EXTENSION_FUNCTION(clEnqueueMemFillINTEL),
      WEFT_EXTENSION_FUNCTION(clEnqueueMemsetINTEL),
      WEFT_EXTENSION_FUNCTION(clEnqueueMemcpyINTEL),
      WEFT_EXTENSION_FUNCTION(clEnqueueMigrateMemINTEL),
      WEFT_EXTENSION_FUNCTION(clEnqueueMemAdviseINTEL),
      WEFT_EXTENSION_FUNCTION(clSetKernelArgDevicePointerEXT),
      {"clSetKernelArgMemPointerINTEL", reinterpret_cast<void*>(clSetKernelArgSVMPointer)},
  };
}

}  // namespace weft::api
