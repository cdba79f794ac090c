// Launches kernels, compiled and native.
#include "src/core/launch.h"

#include <cstring>

#include "src/api/enqueue.h"

namespace weft::api {
namespace {

void describe_kernel(Work& work, cl_kernel handle, cl_uint dimensions, const size_t* offset, const size_t* global,
                     const size_t* local) {
  const Kernel& kernel = get_in<Kernel>(work.context(), handle, "kernel");
  describe_launch(work, kernel, kernel.arguments(), {dimensions, offset, global, local});
}

}  // namespace

extern "C" {

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* wait_list,
                              cl_event* event) {
  return enqueue(queue, CL_COMMAND_NDRANGE_KERNEL, {wait_count, wait_list, event},
                 [&](Work& work) { describe_kernel(work, kernel, dimensions, offset, global, local); });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count, const cl_event* wait_list,
                     cl_event* event) {
  const size_t one = 1;
  return enqueue(queue, CL_COMMAND_TASK, {wait_count, wait_list, event},
                 [&](Work& work) { describe_kernel(work, kernel, 1, nullptr, &one, &one); });
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void (*function)(void*), void* arguments, size_t size,
                             cl_uint buffer_count, const cl_mem* buffers, const void** places, cl_uint wait_count,
                             const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_NATIVE_KERNEL, {wait_count, wait_list, event}, [&](Work& work) {
    require(function, CL_INVALID_VALUE, "user_func is NULL");
    require((size == 0) == (arguments == nullptr), CL_INVALID_VALUE, "only one of args and cb_args is given");
    optional_list(buffer_count, buffers, "mem_list");
    optional_list(buffer_count, places, "args_mem_loc");

    std::byte* copy = arguments ? work.allocate<std::byte>(size, kScratchAlignment).data() : nullptr;
    std::copy_n(static_cast<const std::byte*>(arguments), size, copy);
    for (cl_uint i = 0; i < buffer_count; ++i) {
      const size_t offset = reinterpret_cast<std::uintptr_t>(places[i]) - reinterpret_cast<std::uintptr_t>(arguments);
      require(size >= sizeof(void*) && offset <= size - sizeof(void*), CL_INVALID_VALUE,
              "args_mem_loc[{}] is not inside args", i);
      const void* address = buffers[i] ? use<Buffer>(work, buffers[i], "an entry of mem_list").data() : nullptr;
      std::memcpy(copy + offset, static_cast<const void*>(&address), sizeof address);
    }
    work.set(driver::Call{function, copy});
  });
}

cl_int clGetKernelSuggestedLocalWorkSize(cl_command_queue queue_handle, cl_kernel handle, cl_uint dimensions,
                                         const size_t* offset, const size_t* global, size_t* suggestion) {
  return call(queue_handle, [&] {
    const HostQueue& queue = get<HostQueue>(queue_handle, "command_queue");
    const Kernel& kernel = get_in<Kernel>(queue.context(), handle, "kernel");
    const KernelCode& code = kernel.code_for(queue.device());
    kernel.arguments().require_complete();
    const NdRange range(dimensions, offset, global, nullptr);
    require(!range.is_empty(), CL_INVALID_GLOBAL_WORK_SIZE, "global_work_size is NULL or has a zero");
    require(suggestion, CL_INVALID_VALUE, "suggested_local_work_size is NULL");
    std::copy_n(choose_group_size(code, range).begin(), dimensions, suggestion);
  });
}

}  // extern "C"
}  // namespace weft::api
