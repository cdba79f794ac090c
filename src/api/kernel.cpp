// Makes kernels, and sets their arguments.
#include "src/core/kernel.h"

#include "src/api/api.h"

namespace weft::api {

extern "C" {

cl_kernel clCreateKernel(cl_program handle, const char* name, cl_int* error) {
  return create(handle, error, [&] {
    Program& program = get<Program>(handle, "program");
    require(name, CL_INVALID_VALUE, "kernel_name is NULL");
    return make_ref<Kernel>(program, name);
  });
}

cl_int clCreateKernelsInProgram(cl_program handle, cl_uint capacity, cl_kernel* out, cl_uint* count) {
  return call(handle, [&] {
    Program& program = get<Program>(handle, "program");
    std::vector<Ref<Kernel>> kernels;
    for (const std::string& name : kernel_names(program)) {
      try {
        kernels.push_back(make_ref<Kernel>(program, name));
      } catch (const Error& error) {
        // The specification leaves out the kernels that differ between devices.
        if (error.code() != CL_INVALID_KERNEL_DEFINITION) throw;
      }
    }
    require(!out || capacity >= kernels.size(), CL_INVALID_VALUE, "num_kernels is {}, but program has {}", capacity,
            kernels.size());
    return_list(kernels, capacity, out, count, publish<Kernel>);
  });
}

cl_kernel clCloneKernel(cl_kernel kernel, cl_int* error) {
  return create(kernel, error, [&] { return make_ref<Kernel>(get<Kernel>(kernel, "source_kernel")); });
}

cl_int clRetainKernel(cl_kernel kernel) { return retain<Kernel>(kernel); }
cl_int clReleaseKernel(cl_kernel kernel) { return release<Kernel>(kernel); }

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return call(kernel, [&] { get<Kernel>(kernel, "kernel").arguments().set(index, size, value); });
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return call(kernel, [&] { get<Kernel>(kernel, "kernel").arguments().set_pointer(index, pointer); });
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t size, const void* value) {
  return call(kernel, [&] { get<Kernel>(kernel, "kernel").arguments().set_exec_info(name, size, value); });
}

}  // extern "C"
}  // namespace weft::api
