// Programs from SPIR-V: modules written in assembly, and OpenCL C that Clang's SPIR-V back end compiled.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/frontend/kernel_fixture.h"
#include "tests/unit/temporary_folder.h"

namespace weft::test {
namespace {

std::string contents(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

std::string sample(const std::string& name) { return contents(WEFT_SPIRV_SAMPLES "/" + name + ".spv"); }

class SpirvTest : public KernelFixture {
 protected:
  cl_program program_from(const std::string& module) {
    return make(clCreateProgramWithIL, context, module.data(), module.size());
  }
  cl_kernel kernel_from(cl_program program) { return make(clCreateKernel, build(program), "k"); }
  Ints run_operations(cl_program program) { return run(kernel_from(program), 6, {1}, {1}, cl_int2{{-7, 3}}); }
};

TEST_F(SpirvTest, InstructionsThatOpenClCLacks) {
  EXPECT_EQ(run_operations(program_from(sample("operations"))), (Ints{21, 2, 1, 2, 16 + 9 + 4 - 255, 3}));
}

TEST_F(SpirvTest, ASpecializationConstantReachesTheConstantsMadeOfIt) {
  cl_program program = program_from(sample("operations"));
  const cl_int count = 4;
  EXPECT_EQ(clSetProgramSpecializationConstant(program, 6, sizeof count, &count), CL_INVALID_SPEC_ID);
  ASSERT_CL(clSetProgramSpecializationConstant(program, 7, sizeof count, &count));
  EXPECT_EQ(run_operations(program).front(), 8);
}

TEST_F(SpirvTest, TheOtherByteOrderIsRead) {
  std::string module = sample("operations");
  for (auto word = module.begin(); word != module.end(); word += 4) std::reverse(word, word + 4);
  EXPECT_EQ(run_operations(program_from(module)).front(), 21);
}

TEST_F(SpirvTest, AFunctionIsEnqueuedWithItsParameter) {
  create_default_queue();
  EXPECT_EQ(run(kernel_from(program_from(sample("enqueue"))), 3), (Ints{0, 1, 2}));
}

TEST_F(SpirvTest, SubGroupsAreCountedAndCanBeRequired) {
  create_default_queue();
  cl_kernel kernel = kernel_from(program_from(sample("sub_group_dispatch")));
  const auto limit = info<std::size_t>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto size =
      info<std::size_t>(clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  EXPECT_EQ(info<std::size_t>(clGetKernelSubGroupInfo, kernel, device, CL_KERNEL_COMPILE_NUM_SUB_GROUPS, 0, nullptr),
            2U);
  EXPECT_EQ(run(kernel, 3, {4 * size}, {}), (Ints{static_cast<int>(limit / size), static_cast<int>(3 * size), 2}));
  EXPECT_EQ(clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &size, &size, 0, nullptr, nullptr),
            CL_INVALID_WORK_GROUP_SIZE);
}

TEST_F(SpirvTest, BlocksAndVariablesMayBeOutOfOrder) {
  EXPECT_EQ(run(kernel_from(program_from(sample("disordered"))), 1), Ints{49});
}

TEST_F(SpirvTest, ABuiltInVariableMayBeInConstantMemory) {
  EXPECT_EQ(run(kernel_from(program_from(sample("constant_builtin"))), 3, {3}, {}), (Ints{0, 1, 2}));
}

TEST_F(SpirvTest, AModuleThatIsCutShortIsInvalid) {
  const std::string module = sample("operations");
  for (const std::size_t size : {std::size_t{3}, std::size_t{20}, module.size() / 8 * 4, module.size() - 4}) {
    EXPECT_EQ(error_of(clCreateProgramWithIL, context, module.data(), size), CL_INVALID_VALUE) << size;
  }
}

TEST_F(SpirvTest, AnUnsupportedInstructionIsNamed) {
  EXPECT_CONTAINS(failure_of(program_from(sample("named_barrier"))), "OpTypeNamedBarrier' is not supported");
}

/// The body of a kernel that sets `r` from `i`, `x`, `v` and `shared`.
class SpirvFromSourceTest : public SpirvTest, public testing::WithParamInterface<const char*> {};

TEST_P(SpirvFromSourceTest, GivesWhatTheSourceGives) {
  const std::string source =
      "kernel void k(global int* o) { local int shared[16]; int i = get_global_id(0) - 5, r = 0; float x = i * 0.375f;"
      "float4 v = (float4)(x, 1, -x, 2.5f);" +
      std::string(GetParam()) + "o[get_global_id(0)] = r; }";
  const TemporaryFolder folder;
  const std::string stem = folder.path() + "/kernel";
  std::ofstream(stem + ".cl") << source;
  const std::string command =
      WEFT_CLANG " --target=spirv64v1.4 -cl-std=CL3.0 -O0 -c '" + stem + ".cl' -o '" + stem + ".spv'";
  ASSERT_EQ(std::system(command.c_str()), 0);  // NOLINT(bugprone-command-processor,cert-env33-c): our own words.

  const Ints expected = run(kernel_of(source, "-cl-std=CL3.0"), 32, {32}, {16});
  EXPECT_NE(expected, Ints(32));
  EXPECT_EQ(run(kernel_from(program_from(contents(stem + ".spv"))), 32, {32}, {16}), expected);
}

INSTANTIATE_TEST_SUITE_P(
    Families, SpirvFromSourceTest,
    testing::Values(
        "int s[8]; for (int j = 0; j < 8; ++j) s[j] = i * j; __builtin_memmove(s + 1, s, 28); r = s[2] + s[7];",

        "int e; float f; r = 64 * (frexp(x, &e) + fract(v, &v).x + ldexp(x, 2) + nan(1U) != 0) + e + dot(v, v);",
        "r = max(i, 3) + min((uint)i, 9U) + mul_hi(i, 1 << 30) + upsample((char)i, (uchar)200) + clz(i);",
        "r = convert_uchar_sat(i * 20) + convert_int_rtn(x) + as_int4(shuffle(v, (uint4)(2, 0, 1, 3))).x;",
        "shared[get_local_id(0)] = i; barrier(CLK_LOCAL_MEM_FENCE); r = vload4(get_local_id(0) / 4, shared).w;",
        "r = work_group_scan_inclusive_add(i) + work_group_reduce_max((uint)i) + work_group_broadcast(i, 3);",
        "r = sub_group_reduce_min(i) + sub_group_broadcast(i, 0) + get_sub_group_local_id();",
        "shared[0] = 0; barrier(CLK_LOCAL_MEM_FENCE); atomic_add(shared, i); barrier(CLK_LOCAL_MEM_FENCE); r = "
        "*shared;"));

}  // namespace
}  // namespace weft::test
