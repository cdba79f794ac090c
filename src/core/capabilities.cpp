// The one table of extensions and language features. Queries and the compiler's macros all follow from it, and
// docs/features.md is tested against it.
#include "src/core/capabilities.h"

#include <algorithm>
#include <initializer_list>

namespace weft {
namespace {

constexpr cl_version kFirst = CL_MAKE_VERSION(1, 0, 0);
constexpr cl_version kOpenCl30 = CL_MAKE_VERSION(3, 0, 0);
constexpr cl_version kOpenCl31 = CL_MAKE_VERSION(3, 1, 0);

constexpr cl_name_version kExtensions[] = {
    // The host API.
    {kFirst, "cl_khr_icd"},
    {kFirst, "cl_khr_create_command_queue"},
    {kFirst, "cl_khr_device_uuid"},
    {kFirst, "cl_khr_extended_versioning"},
    {kFirst, "cl_khr_suggested_local_work_size"},
    {CL_MAKE_VERSION(0, 9, 8), "cl_khr_command_buffer"},
    {CL_MAKE_VERSION(0, 9, 5), "cl_khr_command_buffer_mutable_dispatch"},
    {kFirst, "cl_khr_semaphore"},
    {CL_MAKE_VERSION(1, 0, 2), "cl_ext_buffer_device_address"},
    {kFirst, "cl_ext_immutable_memory_objects"},
    {CL_MAKE_VERSION(1, 1, 0), "cl_intel_unified_shared_memory"},

    // Types and atomics.
    {kFirst, "cl_khr_byte_addressable_store"},
    {kFirst, "cl_khr_fp16"},
    {kFirst, "cl_khr_fp64"},
    {kFirst, "cl_khr_global_int32_base_atomics"},
    {kFirst, "cl_khr_global_int32_extended_atomics"},
    {kFirst, "cl_khr_local_int32_base_atomics"},
    {kFirst, "cl_khr_local_int32_extended_atomics"},
    {kFirst, "cl_khr_int64_base_atomics"},
    {kFirst, "cl_khr_int64_extended_atomics"},
    {kFirst, "cl_ext_float_atomics"},

    // Sub-groups and other built-in functions.
    {kFirst, "cl_khr_subgroups"},
    {kFirst, "cl_khr_subgroup_ballot"},
    {kFirst, "cl_khr_subgroup_clustered_reduce"},
    {kFirst, "cl_khr_subgroup_extended_types"},
    {kFirst, "cl_khr_subgroup_non_uniform_arithmetic"},
    {kFirst, "cl_khr_subgroup_non_uniform_vote"},
    {kFirst, "cl_khr_subgroup_rotate"},
    {kFirst, "cl_khr_subgroup_shuffle"},
    {kFirst, "cl_khr_subgroup_shuffle_relative"},
    {kFirst, "cl_intel_required_subgroup_size"},
    {kFirst, "cl_intel_subgroups"},
    {kFirst, "cl_intel_subgroups_char"},
    {kFirst, "cl_intel_subgroups_long"},
    {kFirst, "cl_intel_subgroups_short"},
    {kFirst, "cl_khr_async_work_group_copy_fence"},
    {kFirst, "cl_khr_extended_async_copies"},
    {kFirst, "cl_khr_extended_bit_ops"},
    {kFirst, "cl_khr_kernel_clock"},
    {kFirst, "cl_khr_work_group_uniform_arithmetic"},
    {CL_MAKE_VERSION(2, 0, 0), "cl_khr_integer_dot_product"},

    // Images.
    {kFirst, "cl_khr_3d_image_writes"},
    {kFirst, "cl_khr_depth_images"},
    {kFirst, "cl_khr_image2d_from_buffer"},
    {kFirst, "cl_khr_srgb_image_writes"},

    // Languages and SPIR-V.
    {kFirst, "cl_ext_cxx_for_opencl"},
    {kFirst, "cl_khr_expect_assume"},
    {kFirst, "cl_khr_il_program"},
    {kFirst, "cl_khr_spirv_linkonce_odr"},
    {kFirst, "cl_khr_spirv_no_integer_wrap_decoration"},
    {kFirst, "cl_khr_spirv_queries"},
};

constexpr cl_name_version kLanguageFeatures[] = {
    // Types and atomics.
    {kOpenCl30, "__opencl_c_fp64"},
    {kOpenCl30, "__opencl_c_int64"},
    {kOpenCl30, "__opencl_c_atomic_order_acq_rel"},
    {kOpenCl30, "__opencl_c_atomic_order_seq_cst"},
    {kOpenCl30, "__opencl_c_atomic_scope_all_devices"},
    {kOpenCl30, "__opencl_c_atomic_scope_device"},
    {kOpenCl30, "__opencl_c_ext_fp16_global_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp16_global_atomic_load_store"},
    {kOpenCl30, "__opencl_c_ext_fp16_global_atomic_min_max"},
    {kOpenCl30, "__opencl_c_ext_fp16_local_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp16_local_atomic_load_store"},
    {kOpenCl30, "__opencl_c_ext_fp16_local_atomic_min_max"},
    {kOpenCl30, "__opencl_c_ext_fp32_global_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp32_global_atomic_min_max"},
    {kOpenCl30, "__opencl_c_ext_fp32_local_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp32_local_atomic_min_max"},
    {kOpenCl30, "__opencl_c_ext_fp64_global_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp64_global_atomic_min_max"},
    {kOpenCl30, "__opencl_c_ext_fp64_local_atomic_add"},
    {kOpenCl30, "__opencl_c_ext_fp64_local_atomic_min_max"},

    // Sub-groups and other built-in functions.
    {kOpenCl30, "__opencl_c_subgroups"},
    {kOpenCl30, "__opencl_c_work_group_collective_functions"},
    {kOpenCl30, "__opencl_c_integer_dot_product_input_4x8bit"},
    {kOpenCl30, "__opencl_c_integer_dot_product_input_4x8bit_packed"},
    {kOpenCl30, "__opencl_c_kernel_clock_scope_device"},
    {kOpenCl30, "__opencl_c_kernel_clock_scope_sub_group"},
    {kOpenCl30, "__opencl_c_kernel_clock_scope_work_group"},

    // Images.
    {kOpenCl30, "__opencl_c_3d_image_writes"},
    {kOpenCl30, "__opencl_c_images"},
    {kOpenCl30, "__opencl_c_read_write_images"},

    // Address spaces, pipes and device-side enqueue.
    {kOpenCl30, "__opencl_c_generic_address_space"},
    {kOpenCl30, "__opencl_c_program_scope_global_variables"},
    {kOpenCl30, "__opencl_c_pipes"},
    {kOpenCl30, "__opencl_c_device_enqueue"},
};

bool supports_all(std::initializer_list<std::string_view> names) { return std::ranges::all_of(names, supports); }

bool supports_opencl_c_20() {
  return supports_all(
      {"__opencl_c_3d_image_writes", "__opencl_c_atomic_order_acq_rel", "__opencl_c_atomic_order_seq_cst",
       "__opencl_c_atomic_scope_all_devices", "__opencl_c_atomic_scope_device", "__opencl_c_device_enqueue",
       "__opencl_c_generic_address_space", "__opencl_c_pipes", "__opencl_c_program_scope_global_variables",
       "__opencl_c_read_write_images", "__opencl_c_work_group_collective_functions"});
}

}  // namespace

std::span<const cl_name_version> extensions() { return kExtensions; }
std::span<const cl_name_version> language_features() { return kLanguageFeatures; }

bool supports(std::string_view name) {
  const auto is_named = [&](const cl_name_version& entry) { return name == entry.name; };
  return std::ranges::any_of(kExtensions, is_named) || std::ranges::any_of(kLanguageFeatures, is_named);
}

std::vector<std::string> capability_names() {
  std::vector<std::string> names;
  for (const auto table : {extensions(), language_features()}) {
    for (const cl_name_version& entry : table) names.emplace_back(entry.name);
  }
  return names;
}

cl_version opencl_version() {
  const bool complete = supports_all(
      {"__opencl_c_subgroups", "cl_khr_device_uuid", "cl_khr_extended_bit_ops", "cl_khr_il_program",
       "cl_khr_integer_dot_product", "cl_khr_spirv_queries", "cl_khr_subgroup_extended_types", "cl_khr_subgroup_rotate",
       "cl_khr_subgroup_shuffle", "cl_khr_subgroup_shuffle_relative", "cl_khr_suggested_local_work_size"});
  return complete ? kOpenCl31 : kOpenCl30;
}

std::vector<cl_name_version> language_versions() {
  std::vector<cl_name_version> versions;
  const auto add = [&](cl_version version) { versions.push_back({version, "OpenCL C"}); };
  for (const cl_uint minor : {0, 1, 2}) add(CL_MAKE_VERSION(1, minor, 0));
  if (supports_opencl_c_20()) add(CL_MAKE_VERSION(2, 0, 0));
  add(kOpenCl30);
  if (opencl_version() == kOpenCl31) add(kOpenCl31);
  return versions;
}

std::vector<cl_name_version> spirv_versions() {
  std::vector<cl_name_version> versions;
  if (!supports("cl_khr_il_program")) return versions;
  for (cl_uint minor = 0; minor <= 6; ++minor) versions.push_back({CL_MAKE_VERSION(1, minor, 0), "SPIR-V"});
  return versions;
}

cl_version compatible_language_version() {
  return supports_opencl_c_20() ? opencl_version() : CL_MAKE_VERSION(1, 2, 0);
}

}  // namespace weft
