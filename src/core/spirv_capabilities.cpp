// Each part of SPIR-V, with the extension or language feature that brings it.
#include "src/core/spirv_capabilities.h"

#include <spirv/unified1/spirv.h>

#include <span>

#include "src/core/capabilities.h"

namespace weft {
namespace {

template <typename T>
struct Row {
  T part;
  const char* brought_by = "cl_khr_il_program";
};

constexpr Row<const char*> kInstructionSets[] = {
    {"OpenCL.std"},
    {"OpenCL.DebugInfo.100", "cl_khr_spirv_extended_debug_info"},
};

constexpr Row<const char*> kExtensions[] = {
    {"SPV_KHR_bit_instructions", "cl_khr_extended_bit_ops"},
    {"SPV_KHR_expect_assume", "cl_khr_expect_assume"},
    {"SPV_KHR_integer_dot_product", "cl_khr_integer_dot_product"},
    {"SPV_KHR_linkonce_odr", "cl_khr_spirv_linkonce_odr"},
    {"SPV_KHR_no_integer_wrap_decoration", "cl_khr_spirv_no_integer_wrap_decoration"},
    {"SPV_KHR_shader_clock", "cl_khr_kernel_clock"},
    {"SPV_KHR_subgroup_rotate", "cl_khr_subgroup_rotate"},
    {"SPV_KHR_uniform_group_instructions", "cl_khr_work_group_uniform_arithmetic"},
    {"SPV_EXT_shader_atomic_float_add", "cl_ext_float_atomics"},
    {"SPV_EXT_shader_atomic_float_min_max", "cl_ext_float_atomics"},
    {"SPV_EXT_shader_atomic_float16_add", "__opencl_c_ext_fp16_global_atomic_add"},
};

constexpr Row<cl_uint> kCapabilities[] = {
    {SpvCapabilityAddresses},
    {SpvCapabilityFloat16Buffer},
    {SpvCapabilityInt8},
    {SpvCapabilityInt16},
    {SpvCapabilityInt64},
    {SpvCapabilityKernel},
    {SpvCapabilityLinkage},
    {SpvCapabilityUniformDecoration},
    {SpvCapabilityVector16},
    {SpvCapabilityFloat16, "cl_khr_fp16"},
    {SpvCapabilityFloat64, "cl_khr_fp64"},
    {SpvCapabilityInt64Atomics, "cl_khr_int64_base_atomics"},
    {SpvCapabilityImageBasic, "__opencl_c_images"},
    {SpvCapabilityImage1D, "__opencl_c_images"},
    {SpvCapabilityImageBuffer, "__opencl_c_images"},
    {SpvCapabilityLiteralSampler, "__opencl_c_images"},
    {SpvCapabilitySampled1D, "__opencl_c_images"},
    {SpvCapabilitySampledBuffer, "__opencl_c_images"},
    {SpvCapabilityImageReadWrite, "__opencl_c_read_write_images"},
    {SpvCapabilityGenericPointer, "__opencl_c_generic_address_space"},
    {SpvCapabilityDeviceEnqueue, "__opencl_c_device_enqueue"},
    {SpvCapabilityPipes, "__opencl_c_pipes"},
    {SpvCapabilitySubgroupDispatch, "__opencl_c_subgroups"},
    {SpvCapabilityGroups, "__opencl_c_subgroups"},
    {SpvCapabilityGroupNonUniform, "cl_khr_subgroup_shuffle"},
    {SpvCapabilityGroupNonUniformArithmetic, "cl_khr_subgroup_non_uniform_arithmetic"},
    {SpvCapabilityGroupNonUniformBallot, "cl_khr_subgroup_ballot"},
    {SpvCapabilityGroupNonUniformClustered, "cl_khr_subgroup_clustered_reduce"},
    {SpvCapabilityGroupNonUniformRotateKHR, "cl_khr_subgroup_rotate"},
    {SpvCapabilityGroupNonUniformShuffle, "cl_khr_subgroup_shuffle"},
    {SpvCapabilityGroupNonUniformShuffleRelative, "cl_khr_subgroup_shuffle_relative"},
    {SpvCapabilityGroupNonUniformVote, "cl_khr_subgroup_non_uniform_vote"},
    {SpvCapabilityGroupUniformArithmeticKHR, "cl_khr_work_group_uniform_arithmetic"},
    {SpvCapabilityBitInstructions, "cl_khr_extended_bit_ops"},
    {SpvCapabilityDotProduct, "cl_khr_integer_dot_product"},
    {SpvCapabilityDotProductInput4x8Bit, "__opencl_c_integer_dot_product_input_4x8bit"},
    {SpvCapabilityDotProductInput4x8BitPacked, "cl_khr_integer_dot_product"},
    {SpvCapabilityExpectAssumeKHR, "cl_khr_expect_assume"},
    {SpvCapabilityShaderClockKHR, "cl_khr_kernel_clock"},
    {SpvCapabilityAtomicFloat16AddEXT, "__opencl_c_ext_fp16_global_atomic_add"},
    {SpvCapabilityAtomicFloat32AddEXT, "__opencl_c_ext_fp32_global_atomic_add"},
    {SpvCapabilityAtomicFloat64AddEXT, "__opencl_c_ext_fp64_global_atomic_add"},
    {SpvCapabilityAtomicFloat16MinMaxEXT, "__opencl_c_ext_fp16_global_atomic_min_max"},
    {SpvCapabilityAtomicFloat32MinMaxEXT, "__opencl_c_ext_fp32_global_atomic_min_max"},
    {SpvCapabilityAtomicFloat64MinMaxEXT, "__opencl_c_ext_fp64_global_atomic_min_max"},
};

template <typename T>
std::vector<T> supported_parts(std::span<const Row<T>> rows) {
  std::vector<T> parts;
  if (spirv_versions().empty()) return parts;
  for (const Row<T>& row : rows) {
    if (supports(row.brought_by)) parts.push_back(row.part);
  }
  return parts;
}

}  // namespace

std::vector<const char*> spirv_instruction_sets() { return supported_parts<const char*>(kInstructionSets); }
std::vector<const char*> spirv_extensions() { return supported_parts<const char*>(kExtensions); }
std::vector<cl_uint> spirv_capabilities() { return supported_parts<cl_uint>(kCapabilities); }

}  // namespace weft
