// Shared virtual memory. All of the process's memory is shared, so mapping and migrating only order commands.
#include <bit>

#include "src/api/memory.h"
#include "src/api/transfer.h"

namespace weft::api {
namespace {

using FreeFunction = void (*)(cl_command_queue, cl_uint, void**, void*);

void check_svm_flags(cl_svm_mem_flags flags) {
  constexpr cl_svm_mem_flags kKnown = kKernelAccessFlags | CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;
  require(!(flags & ~kKnown) && std::popcount(flags & kKernelAccessFlags) <= 1, CL_INVALID_VALUE,
          "flags {:#x} is not a valid combination", flags);
  require(!(flags & CL_MEM_SVM_ATOMICS) || (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER), CL_INVALID_VALUE,
          "CL_MEM_SVM_ATOMICS needs CL_MEM_SVM_FINE_GRAIN_BUFFER");
}

/// What clEnqueueSVMFree does when its turn comes.
struct DeferredFree {
  cl_command_queue queue;
  Context* context;
  std::span<void*> pointers;
  FreeFunction function;
  void* data;

  static void run(void* self) {
    const auto& job = *static_cast<const DeferredFree*>(self);
    if (job.function) return job.function(job.queue, job.pointers.size(), job.pointers.data(), job.data);
    for (void* pointer : job.pointers) job.context->shared_memory().remove(pointer);
  }
};

}  // namespace

extern "C" {

void* clSVMAlloc(cl_context handle, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  return create(handle, nullptr, [&] {
    Context& context = get<Context>(handle, "context");
    check_svm_flags(flags);
    return context.allocate_shared(size, alignment, {.flags = flags});
  });
}

void clSVMFree(cl_context handle, void* pointer) {
  call(handle, [&] { get<Context>(handle, "context").free_shared(pointer, false); });
}

cl_int clEnqueueSVMFree(cl_command_queue queue, cl_uint count, void** pointers, FreeFunction function, void* data,
                        cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_FREE, {wait_count, wait_list, event}, [&](Work& work) {
    const std::span<void*> given = optional_list(count, pointers, "svm_pointers");
    const std::span<void*> copy = work.allocate<void*>(count);
    std::ranges::copy(given, copy.begin());
    DeferredFree& job = work.allocate<DeferredFree>(1)[0] = {queue, &work.context(), copy, function, data};
    work.set(driver::Call{DeferredFree::run, &job});
  });
}

cl_int clEnqueueSVMMemcpy(cl_command_queue queue, cl_bool blocking, void* to, const void* from, size_t size,
                          cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_MEMCPY, {wait_count, wait_list, event, blocking},
                 [&](Work& work) { describe_pointer_copy(work, to, from, size); });
}

cl_int clEnqueueSVMMemFill(cl_command_queue queue, void* to, const void* pattern, size_t pattern_size, size_t size,
                           cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_MEMFILL, {wait_count, wait_list, event},
                 [&](Work& work) { describe_pointer_fill(work, to, pattern, pattern_size, size); });
}

cl_int clEnqueueSVMMap(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* pointer, size_t size,
                       cl_uint wait_count, const cl_event* wait_list, cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_MAP, {wait_count, wait_list, event, blocking}, [&](Work& work) {
    use_pointer(work, pointer, size, "svm_ptr");
    require(size != 0, CL_INVALID_VALUE, "size is zero");
    check_map_flags(flags);
  });
}

cl_int clEnqueueSVMUnmap(cl_command_queue queue, void* pointer, cl_uint wait_count, const cl_event* wait_list,
                         cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_UNMAP, {wait_count, wait_list, event},
                 [&](Work& work) { use_pointer(work, pointer, 0, "svm_ptr"); });
}

cl_int clEnqueueSVMMigrateMem(cl_command_queue queue, cl_uint count, const void** pointers, const size_t* sizes,
                              cl_mem_migration_flags flags, cl_uint wait_count, const cl_event* wait_list,
                              cl_event* event) {
  return enqueue(queue, CL_COMMAND_SVM_MIGRATE_MEM, {wait_count, wait_list, event}, [&](Work& work) {
    required_list(count, pointers, "svm_pointers");
    for (cl_uint i = 0; i < count; ++i)
      use_pointer(work, pointers[i], sizes ? sizes[i] : 0, "an entry of svm_pointers");
    check_migration_flags(flags);
  });
}

}  // extern "C"
}  // namespace weft::api
