// Answers the queries of a device, from its driver's facts and the table of capabilities.
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <initializer_list>
#include <utility>

#include "lib/support/clock.h"
#include "src/api/api.h"
#include "src/api/partition.h"
#include "src/api/platform.h"
#include "src/api/reply.h"
#include "src/core/capabilities.h"
#include "src/core/image.h"
#include "src/core/spirv_capabilities.h"

namespace weft::api {
namespace {

/// Each group of queries passes those that it does not know to the next.
using Queries = void(const Device& device, cl_device_info name, const Reply& reply);
Queries reply_identity, reply_memory, reply_arithmetic, reply_execution, reply_language, reply_images, reply_extensions;

template <typename T>
T if_supported(std::string_view capability, T value) {
  return supports(capability) ? value : T{};
}

cl_bitfield supported_bits(std::initializer_list<std::pair<std::string_view, cl_bitfield>> table) {
  cl_bitfield bits = 0;
  for (const auto& [capability, bit] : table) bits |= if_supported(capability, bit);
  return bits;
}

std::array<cl_uchar, CL_UUID_SIZE_KHR> uuid(std::string_view text) {
  return std::bit_cast<std::array<cl_uchar, CL_UUID_SIZE_KHR>>(XXH3_128bits(text.data(), text.size()));
}

std::string il_text() {
  std::string text;
  for (const cl_name_version& il : spirv_versions()) {
    text += fmt::format("{}{}_{}.{}", text.empty() ? "" : " ", il.name, CL_VERSION_MAJOR(il.version),
                        CL_VERSION_MINOR(il.version));
  }
  return text;
}

void reply_identity(const Device& device, cl_device_info name, const Reply& reply) {
  const driver::DeviceInfo& info = device.info();
  switch (name) {
    case CL_DEVICE_TYPE: return reply(Device::type());
    case CL_DEVICE_NAME: return reply(info.name);
    case CL_DEVICE_VENDOR: return reply(info.vendor);
    case CL_DEVICE_VENDOR_ID: return reply(info.vendor_id);
    case CL_DEVICE_PLATFORM: return reply(Platform::instance());
    case CL_DEVICE_PROFILE: return reply(kProfile);
    case CL_DEVICE_VERSION: return reply(version_text("OpenCL", opencl_version()));
    case CL_DEVICE_NUMERIC_VERSION: return reply(opencl_version());
    case CL_DRIVER_VERSION: return reply(WEFT_VERSION);
    // The format demands a date. This one is older than any suite, since Weft has been submitted to none.
    case CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED: return reply("v0000-01-01-00");
    case CL_DEVICE_UUID_KHR: return reply(uuid(info.driver + " " + info.name));
    case CL_DRIVER_UUID_KHR: return reply(uuid(info.driver + " Weft " WEFT_VERSION));
    case CL_DEVICE_LUID_VALID_KHR: return reply(false);
    case CL_DEVICE_LUID_KHR: return reply(std::array<cl_uchar, CL_LUID_SIZE_KHR>{});
    case CL_DEVICE_NODE_MASK_KHR: return reply(cl_uint{0});
    case CL_DEVICE_AVAILABLE: return reply(true);
    case CL_DEVICE_MAX_COMPUTE_UNITS: return reply(info.compute_units);
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return reply(info.clock_mhz);
    case CL_DEVICE_PARENT_DEVICE: return reply(handle_of(device.parent()));
    case CL_DEVICE_REFERENCE_COUNT: return reply(device.parent() ? device.user_count() : 1);
    case CL_DEVICE_PARTITION_MAX_SUB_DEVICES: return reply(info.compute_units > 1 ? info.compute_units : 0);
    case CL_DEVICE_PARTITION_PROPERTIES: return reply(partition_schemes(device));
    case CL_DEVICE_PARTITION_AFFINITY_DOMAIN: return reply(affinity_domains(device));
    case CL_DEVICE_PARTITION_TYPE: return reply(device.partition_type());
    default: return reply_memory(device, name, reply);
  }
}

void reply_memory(const Device& device, cl_device_info name, const Reply& reply) {
  const driver::DeviceInfo& info = device.info();
  switch (name) {
    case CL_DEVICE_ADDRESS_BITS: return reply(cl_uint{64});
    case CL_DEVICE_ENDIAN_LITTLE:
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return reply(true);
    case CL_DEVICE_ERROR_CORRECTION_SUPPORT: return reply(false);
    case CL_DEVICE_GLOBAL_MEM_SIZE: return reply(info.memory_bytes);
    case CL_DEVICE_MAX_MEM_ALLOC_SIZE: return reply(info.max_allocation_bytes);
    case CL_DEVICE_GLOBAL_MEM_CACHE_TYPE: return reply(cl_device_mem_cache_type{CL_READ_WRITE_CACHE});
    case CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE: return reply(info.cache_line_bytes);
    case CL_DEVICE_GLOBAL_MEM_CACHE_SIZE: return reply(info.cache_bytes);
    case CL_DEVICE_LOCAL_MEM_TYPE: return reply(cl_device_local_mem_type{CL_GLOBAL});
    case CL_DEVICE_LOCAL_MEM_SIZE: return reply(info.local_memory_bytes);
    case CL_DEVICE_MEM_BASE_ADDR_ALIGN: return reply(cl_uint{kBaseAlignment * 8});
    case CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE: return reply(cl_uint{kBaseAlignment});
    case CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE: return reply(cl_ulong{4 << 20});
    case CL_DEVICE_MAX_CONSTANT_ARGS: return reply(cl_uint{64});
    case CL_DEVICE_MAX_PARAMETER_SIZE: return reply(std::size_t{4096});
    case CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE:
    case CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE:
      return reply(if_supported<std::size_t>("__opencl_c_program_scope_global_variables", 1 << 20));
    case CL_DEVICE_SVM_CAPABILITIES:
      return reply(cl_device_svm_capabilities{CL_DEVICE_SVM_COARSE_GRAIN_BUFFER | CL_DEVICE_SVM_FINE_GRAIN_BUFFER |
                                              CL_DEVICE_SVM_FINE_GRAIN_SYSTEM} |
                   supported_bits({{"__opencl_c_atomic_scope_all_devices", CL_DEVICE_SVM_ATOMICS}}));
    case CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT:
    case CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT: return reply(info.cache_line_bytes);
    case CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT: return reply(cl_uint{0});
    case CL_DEVICE_PIPE_SUPPORT: return reply(supports("__opencl_c_pipes"));
    case CL_DEVICE_MAX_PIPE_ARGS:
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS: return reply(if_supported<cl_uint>("__opencl_c_pipes", 16));
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE: return reply(if_supported("__opencl_c_pipes", kMaxPipePacketBytes));
    default: return reply_arithmetic(device, name, reply);
  }
}

void reply_arithmetic(const Device& device, cl_device_info name, const Reply& reply) {
  constexpr cl_device_fp_config kIeee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
  constexpr cl_device_fp_config kDirected = CL_FP_ROUND_TO_ZERO | CL_FP_ROUND_TO_INF;
  const auto width = [&](cl_uint bytes) { return std::min(device.info().vector_bytes / bytes, 16U); };
  const auto atomics = [] {
    return CL_DEVICE_ATOMIC_ORDER_RELAXED | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP |
           supported_bits({{"__opencl_c_atomic_order_acq_rel", CL_DEVICE_ATOMIC_ORDER_ACQ_REL},
                           {"__opencl_c_atomic_order_seq_cst", CL_DEVICE_ATOMIC_ORDER_SEQ_CST},
                           {"__opencl_c_atomic_scope_device", CL_DEVICE_ATOMIC_SCOPE_DEVICE},
                           {"__opencl_c_atomic_scope_all_devices", CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES}});
  };
  switch (name) {
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR: return reply(width(1));
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT: return reply(width(2));
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF: return reply(if_supported("cl_khr_fp16", width(2)));
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_INT:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT: return reply(width(4));
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG:
    case CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE:
    case CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE: return reply(width(8));
    case CL_DEVICE_HALF_FP_CONFIG: return reply(if_supported("cl_khr_fp16", kIeee));
    case CL_DEVICE_SINGLE_FP_CONFIG: return reply(kIeee | kDirected | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT);
    case CL_DEVICE_DOUBLE_FP_CONFIG: return reply(kIeee | kDirected);
    case CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES: return reply(atomics());
    case CL_DEVICE_ATOMIC_FENCE_CAPABILITIES:
      return reply(atomics() | CL_DEVICE_ATOMIC_ORDER_ACQ_REL | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM);
    case CL_DEVICE_HALF_FP_ATOMIC_CAPABILITIES_EXT:
    case CL_DEVICE_SINGLE_FP_ATOMIC_CAPABILITIES_EXT:
    case CL_DEVICE_DOUBLE_FP_ATOMIC_CAPABILITIES_EXT:
      return reply(cl_bitfield{CL_DEVICE_GLOBAL_FP_ATOMIC_LOAD_STORE_EXT | CL_DEVICE_GLOBAL_FP_ATOMIC_ADD_EXT |
                               CL_DEVICE_GLOBAL_FP_ATOMIC_MIN_MAX_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_LOAD_STORE_EXT |
                               CL_DEVICE_LOCAL_FP_ATOMIC_ADD_EXT | CL_DEVICE_LOCAL_FP_ATOMIC_MIN_MAX_EXT});
    case CL_DEVICE_INTEGER_DOT_PRODUCT_CAPABILITIES_KHR:
      return reply(supported_bits(
          {{"__opencl_c_integer_dot_product_input_4x8bit", CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR},
           {"__opencl_c_integer_dot_product_input_4x8bit_packed",
            CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR}}));
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_8BIT_KHR:
    case CL_DEVICE_INTEGER_DOT_PRODUCT_ACCELERATION_PROPERTIES_4x8BIT_PACKED_KHR:
      return reply(cl_device_integer_dot_product_acceleration_properties_khr{});
    default: return reply_execution(device, name, reply);
  }
}

void reply_execution(const Device& device, cl_device_info name, const Reply& reply) {
  const auto if_enqueues = [](auto value) { return if_supported("__opencl_c_device_enqueue", value); };
  switch (name) {
    case CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS: return reply(cl_uint{3});
    case CL_DEVICE_MAX_WORK_GROUP_SIZE: return reply(std::size_t{kMaxGroupSize});
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return reply(std::vector<std::size_t>(3, kMaxGroupSize));
    case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE: return reply(device.info().vector_bytes / sizeof(cl_float));
    case CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT: return reply(true);
    case CL_DEVICE_MAX_NUM_SUB_GROUPS: return reply(if_supported("__opencl_c_subgroups", kMaxGroupSize));
    case CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS: return reply(true);
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL:
      return reply(
          std::vector<std::size_t>(device.info().sub_group_sizes.begin(), device.info().sub_group_sizes.end()));
    case CL_DEVICE_EXECUTION_CAPABILITIES:
      return reply(cl_device_exec_capabilities{CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL});
    case CL_DEVICE_QUEUE_ON_HOST_PROPERTIES: return reply(kHostQueueProperties);
    case CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES: return reply(if_enqueues(kHostQueueProperties));
    case CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE: return reply(if_enqueues(kPreferredDeviceQueueBytes));
    case CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE: return reply(if_enqueues(kMaxDeviceQueueBytes));
    case CL_DEVICE_MAX_ON_DEVICE_QUEUES: return reply(if_enqueues(cl_uint{16}));
    case CL_DEVICE_MAX_ON_DEVICE_EVENTS: return reply(if_enqueues(cl_uint{1024}));
    case CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES:
      return reply(if_enqueues(cl_bitfield{CL_DEVICE_QUEUE_SUPPORTED | CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT}));
    case CL_DEVICE_PROFILING_TIMER_RESOLUTION: return reply(timer_resolution());
    case CL_DEVICE_PRINTF_BUFFER_SIZE: return reply(device.info().printf_bytes);
    case CL_DEVICE_PREFERRED_INTEROP_USER_SYNC: return reply(true);
    case CL_DEVICE_BUILT_IN_KERNELS: return reply("");
    case CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION: return reply(std::span<cl_name_version>());
    default: return reply_language(device, name, reply);
  }
}

void reply_language(const Device& device, cl_device_info name, const Reply& reply) {
  switch (name) {
    case CL_DEVICE_COMPILER_AVAILABLE:
    case CL_DEVICE_LINKER_AVAILABLE: return reply(true);
    case CL_DEVICE_EXTENSIONS: return reply(names_text(extensions()));
    case CL_DEVICE_EXTENSIONS_WITH_VERSION: return reply(extensions());
    case CL_DEVICE_OPENCL_C_VERSION: return reply(version_text("OpenCL C", compatible_language_version()));
    case CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR: return reply(compatible_language_version());
    case CL_DEVICE_OPENCL_C_ALL_VERSIONS: return reply(language_versions());
    case CL_DEVICE_OPENCL_C_FEATURES: return reply(language_features());
    case CL_DEVICE_CXX_FOR_OPENCL_NUMERIC_VERSION_EXT:
      return reply(if_supported<cl_version>("cl_ext_cxx_for_opencl", CL_MAKE_VERSION(1, 0, 0)));
    case CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT: return reply(supports("__opencl_c_generic_address_space"));
    case CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT:
      return reply(supports("__opencl_c_work_group_collective_functions"));
    case CL_DEVICE_IL_VERSION: return reply(il_text());
    case CL_DEVICE_ILS_WITH_VERSION: return reply(spirv_versions());
    case CL_DEVICE_SPIRV_EXTENDED_INSTRUCTION_SETS_KHR: return reply(spirv_instruction_sets());
    case CL_DEVICE_SPIRV_EXTENSIONS_KHR: return reply(spirv_extensions());
    case CL_DEVICE_SPIRV_CAPABILITIES_KHR: return reply(spirv_capabilities());
    default: return reply_images(device, name, reply);
  }
}

void reply_images(const Device& device, cl_device_info name, const Reply& reply) {
  switch (name) {
    case CL_DEVICE_IMAGE_SUPPORT: return reply(true);
    case CL_DEVICE_MAX_READ_IMAGE_ARGS:
    case CL_DEVICE_MAX_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS:
    case CL_DEVICE_MAX_SAMPLERS: return reply(cl_uint{128});
    case CL_DEVICE_IMAGE_PITCH_ALIGNMENT:
    case CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT: return reply(cl_uint{1});
    case CL_DEVICE_IMAGE2D_MAX_WIDTH:
    case CL_DEVICE_IMAGE2D_MAX_HEIGHT: return reply(kMaxImage2dSize);
    case CL_DEVICE_IMAGE3D_MAX_WIDTH:
    case CL_DEVICE_IMAGE3D_MAX_HEIGHT:
    case CL_DEVICE_IMAGE3D_MAX_DEPTH: return reply(kMaxImage3dSize);
    case CL_DEVICE_IMAGE_MAX_BUFFER_SIZE: return reply(kMaxImageBufferPixels);
    case CL_DEVICE_IMAGE_MAX_ARRAY_SIZE: return reply(kMaxImageLayers);
    default: return reply_extensions(device, name, reply);
  }
}

void reply_extensions(const Device& /*device*/, cl_device_info name, const Reply& reply) {
  switch (name) {
    case CL_DEVICE_HOST_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_DEVICE_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_SINGLE_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_CROSS_DEVICE_SHARED_MEM_CAPABILITIES_INTEL:
    case CL_DEVICE_SHARED_SYSTEM_MEM_CAPABILITIES_INTEL:
      return reply(cl_bitfield{CL_UNIFIED_SHARED_MEMORY_ACCESS_INTEL | CL_UNIFIED_SHARED_MEMORY_ATOMIC_ACCESS_INTEL |
                               CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ACCESS_INTEL |
                               CL_UNIFIED_SHARED_MEMORY_CONCURRENT_ATOMIC_ACCESS_INTEL});
    case CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR:
      return reply(
          CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR | CL_COMMAND_BUFFER_CAPABILITY_SIMULTANEOUS_USE_KHR |
          supported_bits({{"__opencl_c_device_enqueue", CL_COMMAND_BUFFER_CAPABILITY_DEVICE_SIDE_ENQUEUE_KHR}}));
    case CL_DEVICE_COMMAND_BUFFER_SUPPORTED_QUEUE_PROPERTIES_KHR: return reply(kHostQueueProperties);
    case CL_DEVICE_COMMAND_BUFFER_REQUIRED_QUEUE_PROPERTIES_KHR: return reply(cl_command_queue_properties{0});
    case CL_DEVICE_MUTABLE_DISPATCH_CAPABILITIES_KHR: return reply(kMutableDispatchFields);
    case CL_DEVICE_SEMAPHORE_TYPES_KHR: return reply(kSemaphoreTypes);
    case CL_DEVICE_KERNEL_CLOCK_CAPABILITIES_KHR:
      return reply(
          supported_bits({{"__opencl_c_kernel_clock_scope_device", CL_DEVICE_KERNEL_CLOCK_SCOPE_DEVICE_KHR},
                          {"__opencl_c_kernel_clock_scope_work_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_WORK_GROUP_KHR},
                          {"__opencl_c_kernel_clock_scope_sub_group", CL_DEVICE_KERNEL_CLOCK_SCOPE_SUB_GROUP_KHR}}));
    default: Reply::unknown(name);
  }
}

}  // namespace

extern "C" {

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t capacity, void* value, size_t* size) {
  return call(device, [&] { reply_identity(get<Device>(device, "device"), name, {capacity, value, size}); });
}

cl_int clGetHostTimer(cl_device_id device, cl_ulong* host_time) {
  return call(device, [&] {
    get<Device>(device, "device");
    require(host_time, CL_INVALID_VALUE, "host_timestamp is NULL");
    *host_time = monotonic_nanoseconds();
  });
}

cl_int clGetDeviceAndHostTimer(cl_device_id device, cl_ulong* device_time, cl_ulong* host_time) {
  return call(device, [&] {
    get<Device>(device, "device");
    require(device_time && host_time, CL_INVALID_VALUE, "device_timestamp or host_timestamp is NULL");
    *device_time = *host_time = monotonic_nanoseconds();
  });
}

}  // extern "C"
}  // namespace weft::api
