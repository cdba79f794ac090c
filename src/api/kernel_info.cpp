// Answers the queries of a kernel, of its arguments, and of its work-groups and sub-groups on a device.
#include <array>

#include "src/api/api.h"
#include "src/api/reply.h"
#include "src/core/capabilities.h"
#include "src/core/kernel.h"

namespace weft::api {
namespace {

const KernelCode& code_on(const Kernel& kernel, cl_device_id device) {
  const Devices& devices = kernel.program().devices();
  require(device || devices.size() == 1, CL_INVALID_DEVICE, "device is NULL, but the kernel has several");
  return kernel.code_for(device ? get_device(kernel.context().devices(), device) : *devices.front());
}

cl_kernel_arg_address_qualifier address_qualifier(const ArgumentInfo& argument) {
  switch (argument.address_space) {
    case AddressSpace::kGlobal: return CL_KERNEL_ARG_ADDRESS_GLOBAL;
    case AddressSpace::kConstant: return CL_KERNEL_ARG_ADDRESS_CONSTANT;
    case AddressSpace::kLocal: return CL_KERNEL_ARG_ADDRESS_LOCAL;
    default: return CL_KERNEL_ARG_ADDRESS_PRIVATE;
  }
}

cl_kernel_arg_access_qualifier access_qualifier(const ArgumentInfo& argument) {
  switch (argument.access) {
    case Access::kReadOnly: return CL_KERNEL_ARG_ACCESS_READ_ONLY;
    case Access::kWriteOnly: return CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    case Access::kReadWrite: return CL_KERNEL_ARG_ACCESS_READ_WRITE;
    default: return CL_KERNEL_ARG_ACCESS_NONE;
  }
}

cl_kernel_arg_type_qualifier type_qualifier(const ArgumentInfo& argument) {
  return (argument.is_const ? CL_KERNEL_ARG_TYPE_CONST : 0) | (argument.is_restrict ? CL_KERNEL_ARG_TYPE_RESTRICT : 0) |
         (argument.is_volatile ? CL_KERNEL_ARG_TYPE_VOLATILE : 0) |
         (argument.kind == ArgumentKind::kPipe ? CL_KERNEL_ARG_TYPE_PIPE : 0);
}

std::size_t volume(const std::array<std::size_t, 3>& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

std::array<std::size_t, 3> required_group_size(const KernelCode& code) {
  const auto& required = code.info->required_group_size;
  return {required[0], required[1], required[2]};
}

driver::Plan plan_for_group(const KernelCode& code, const std::array<std::size_t, 3>& group) {
  return code.plan({.dimensions = 3, .global_size = group, .group_size = group});
}

std::size_t max_group_size(const KernelCode& code) {
  const std::size_t required = volume(required_group_size(code));
  const std::size_t limit = code.plan({}).max_group_size;
  return required != 0 ? std::min(required, limit) : limit;
}

std::size_t sub_group_count(const KernelCode& code, const std::array<std::size_t, 3>& group) {
  return (volume(group) - 1) / plan_for_group(code, group).sub_group_size + 1;
}

std::array<std::size_t, 3> largest_group(const KernelCode& code) {
  const auto required = required_group_size(code);
  return volume(required) != 0 ? required : std::array<std::size_t, 3>{max_group_size(code), 1, 1};
}

/// Zeros if no group that the kernel allows has `count` sub-groups.
std::array<std::size_t, 3> group_with_sub_groups(const KernelCode& code, std::size_t count) {
  std::array<std::size_t, 3> group = largest_group(code);
  if (count == 0 || count > volume(group)) return {};
  if (volume(required_group_size(code)) == 0) group[0] = count * plan_for_group(code, group).sub_group_size;
  const bool fits = volume(group) <= max_group_size(code) && sub_group_count(code, group) == count;
  return fits ? group : std::array<std::size_t, 3>{};
}

std::size_t dimensions_in(std::size_t bytes, const char* name) {
  const std::size_t dimensions = bytes / sizeof(std::size_t);
  require(bytes % sizeof(std::size_t) == 0 && dimensions >= 1 && dimensions <= 3, CL_INVALID_VALUE,
          "{} is {}, not that of one to three sizes", name, bytes);
  return dimensions;
}

std::array<std::size_t, 3> input_group(std::size_t input_size, const void* input) {
  require(input, CL_INVALID_VALUE, "input_value is NULL");
  std::array<std::size_t, 3> group{1, 1, 1};
  std::copy_n(static_cast<const std::size_t*>(input), dimensions_in(input_size, "input_value_size"), group.begin());
  require(volume(group) != 0, CL_INVALID_VALUE, "input_value is an empty work-group");
  return group;
}

}  // namespace

extern "C" {

cl_int clGetKernelInfo(cl_kernel handle, cl_kernel_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Kernel& kernel = get<Kernel>(handle, "kernel");
    switch (name) {
      case CL_KERNEL_FUNCTION_NAME: return reply(kernel.info().name);
      case CL_KERNEL_NUM_ARGS: return reply(static_cast<cl_uint>(kernel.info().arguments.size()));
      case CL_KERNEL_REFERENCE_COUNT: return reply(kernel.user_count());
      case CL_KERNEL_CONTEXT: return reply(kernel.context());
      case CL_KERNEL_PROGRAM: return reply(kernel.program());
      case CL_KERNEL_ATTRIBUTES: return reply(kernel.info().attributes);
      default: Reply::unknown(name);
    }
  });
}

cl_int clGetKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info name, size_t capacity, void* value,
                          size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Kernel& kernel = get<Kernel>(handle, "kernel");
    const ArgumentInfo& argument = kernel.arguments().argument(index);
    require(kernel.info().has_argument_names, CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
            "the program was not built from source with -cl-kernel-arg-info");
    switch (name) {
      case CL_KERNEL_ARG_ADDRESS_QUALIFIER: return reply(address_qualifier(argument));
      case CL_KERNEL_ARG_ACCESS_QUALIFIER: return reply(access_qualifier(argument));
      case CL_KERNEL_ARG_TYPE_NAME: return reply(argument.type_name);
      case CL_KERNEL_ARG_TYPE_QUALIFIER: return reply(type_qualifier(argument));
      case CL_KERNEL_ARG_NAME: return reply(argument.name);
      default: Reply::unknown(name);
    }
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name, size_t capacity,
                                void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Kernel& kernel = get<Kernel>(handle, "kernel");
    const KernelCode& code = code_on(kernel, device);
    switch (name) {
      case CL_KERNEL_WORK_GROUP_SIZE: return reply(max_group_size(code));
      case CL_KERNEL_COMPILE_WORK_GROUP_SIZE: return reply(required_group_size(code));
      case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return reply(std::size_t{code.plan({}).preferred_multiple});
      case CL_KERNEL_LOCAL_MEM_SIZE: return reply(cl_ulong{kernel.arguments().local_bytes()});
      case CL_KERNEL_PRIVATE_MEM_SIZE: return reply(code.info->private_bytes);
      default: Reply::unknown(name);
    }
  });
}

cl_int clGetKernelSubGroupInfo(cl_kernel handle, cl_device_id device, cl_kernel_sub_group_info name, size_t input_size,
                               const void* input, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const KernelCode& code = code_on(get<Kernel>(handle, "kernel"), device);
    require(supports("__opencl_c_subgroups"), CL_INVALID_OPERATION, "the device has no sub-groups");
    switch (name) {
      case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
        return reply(std::size_t{plan_for_group(code, input_group(input_size, input)).sub_group_size});
      case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE: return reply(sub_group_count(code, input_group(input_size, input)));
      case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
        require(input && input_size == sizeof(size_t), CL_INVALID_VALUE, "input_value is not one size_t");
        const auto group = group_with_sub_groups(code, *static_cast<const size_t*>(input));
        return reply(std::span(group).first(value ? dimensions_in(capacity, "param_value_size") : 3));
      }
      case CL_KERNEL_MAX_NUM_SUB_GROUPS: return reply(sub_group_count(code, largest_group(code)));
      case CL_KERNEL_COMPILE_NUM_SUB_GROUPS: return reply(std::size_t{code.info->required_sub_groups});
      case CL_KERNEL_COMPILE_SUB_GROUP_SIZE_INTEL: return reply(std::size_t{code.info->required_sub_group_size});
      default: Reply::unknown(name);
    }
  });
}

}  // extern "C"
}  // namespace weft::api
