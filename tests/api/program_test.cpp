// Programs in each of their states, on a context of two devices.
#include "tests/api/fixture.h"

namespace weft::test {
namespace {

constexpr const char* kSource = "kernel void k(global int* p) { *p = VALUE; }";

class ProgramTest : public ApiTest {
 protected:
  void SetUp() override { ASSERT_EQ(devices.size(), 2U) << "set WEFT_DEVICES=pthread,serial"; }

  int result_of(cl_program program) {
    cl_kernel kernel = clCreateKernel(program, "k", nullptr);
    cl_mem out = buffer_of(std::vector{0});
    set_arguments(kernel, out);
    launch(kernel, {1});
    check(clReleaseKernel(kernel));
    return read<int>(out)[0];
  }

  static cl_build_status status_of(cl_program program, cl_device_id on) {
    return info<cl_build_status>(clGetProgramBuildInfo, program, on, CL_PROGRAM_BUILD_STATUS);
  }

  cl_program compiled(const std::string& source, cl_program header = nullptr) {
    cl_program program = program_of(source);
    const char* name = "value.h";
    check(clCompileProgram(program, 0, nullptr, "", header ? 1 : 0, header ? &header : nullptr,
                           header ? &name : nullptr, nullptr, nullptr));
    return program;
  }
};

TEST_F(ProgramTest, StringsAreJoinedWhateverTheirLengthsCount) {
  const char* strings[] = {"kernel void ", "k(global int* p)", " { *p = 3; } and more"};
  const std::size_t lengths[] = {sizeof "kernel void ", 0, 12};
  cl_program program = make(clCreateProgramWithSource, context, 3, strings, lengths);
  EXPECT_EQ(info<std::string>(clGetProgramInfo, program, CL_PROGRAM_SOURCE),
            "kernel void k(global int* p) { *p = 3; }");
  EXPECT_EQ(result_of(build(program)), 3);
  EXPECT_EQ(build_log(program), "");
}

TEST_F(ProgramTest, AFailedBuildHasALogAndMayBeRepeated) {
  cl_program program = program_of(kSource);
  EXPECT_EQ(status_of(program, device), CL_BUILD_NONE);
  int calls = 0;
  EXPECT_EQ(clBuildProgram(
                program, 0, nullptr, "", [](cl_program, void* count) { ++*static_cast<int*>(count); }, &calls),
            CL_BUILD_PROGRAM_FAILURE);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(status_of(program, device), CL_BUILD_ERROR);
  EXPECT_NE(build_log(program).find(":1:37: error"), std::string::npos) << build_log(program);
  EXPECT_EQ(error_of(clCreateKernel, program, "k"), CL_INVALID_PROGRAM_EXECUTABLE);
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-no-such-option", nullptr, nullptr), CL_INVALID_BUILD_OPTIONS);
  EXPECT_EQ(result_of(build(program, "-DVALUE=4")), 4);
}

TEST_F(ProgramTest, KernelsForbidRebuildingButTheirLaunchesDoNot) {
  cl_program program = build(kSource, "-DVALUE=1");
  cl_kernel kernel = clCreateKernel(program, "k", nullptr);
  cl_mem out = buffer_of(std::vector{0});
  cl_event gate = make(clCreateUserEvent, context);
  set_arguments(kernel, out);
  ASSERT_CL(clEnqueueTask(queue, kernel, 1, &gate, nullptr));
  EXPECT_EQ(clBuildProgram(program, 0, nullptr, "-DVALUE=2", nullptr, nullptr), CL_INVALID_OPERATION);
  EXPECT_CL(clReleaseKernel(kernel));
  build(program, "-DVALUE=2");
  EXPECT_CL(clSetUserEventStatus(gate, CL_COMPLETE));
  EXPECT_EQ(read<int>(out)[0], 1);
  EXPECT_EQ(result_of(program), 2);
}

TEST_F(ProgramTest, AProgramBuiltForOneDeviceHasOneBinary) {
  cl_program program = program_of(kSource);
  ASSERT_CL(clBuildProgram(program, 1, &devices[1], "-DVALUE=5", nullptr, nullptr));
  EXPECT_EQ(status_of(program, devices[0]), CL_BUILD_NONE);
  EXPECT_EQ(clEnqueueTask(queue, make(clCreateKernel, program, "k"), 0, nullptr, nullptr),
            CL_INVALID_PROGRAM_EXECUTABLE);

  const auto sizes = info_list<std::size_t>(clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  EXPECT_EQ(sizes.at(0), 0U);
  std::vector<unsigned char> binary(sizes.at(1));
  const unsigned char* pointers[] = {nullptr, binary.data()};
  ASSERT_CL(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof pointers, static_cast<void*>(pointers), nullptr));

  pointers[0] = binary.data();
  std::size_t lengths[] = {binary.size() / 2, binary.size()};
  std::vector<cl_int> statuses(2, 1);
  EXPECT_EQ(error_of(clCreateProgramWithBinary, context, 2, devices.data(), lengths, pointers, statuses.data()),
            CL_INVALID_BINARY);
  EXPECT_EQ(statuses, (std::vector{CL_INVALID_BINARY, CL_SUCCESS}));
  lengths[0] = binary.size();
  EXPECT_EQ(result_of(build(make(clCreateProgramWithBinary, context, 2, devices.data(), lengths, pointers, nullptr))),
            5);
}

TEST_F(ProgramTest, AKernelThatDiffersBetweenDevicesIsRefused) {
  cl_program program = program_of("kernel void k(T x) {} kernel void same() {}");
  ASSERT_CL(clBuildProgram(program, 1, devices.data(), "-DT=int", nullptr, nullptr));
  ASSERT_CL(clBuildProgram(program, 1, &devices[1], "-DT=long", nullptr, nullptr));
  EXPECT_EQ(error_of(clCreateKernel, program, "k"), CL_INVALID_KERNEL_DEFINITION);
  EXPECT_EQ(error_of(clCreateKernel, program, "absent"), CL_INVALID_KERNEL_NAME);
  cl_uint count = 0;
  EXPECT_CL(clCreateKernelsInProgram(program, 0, nullptr, &count));
  EXPECT_EQ(count, 1U);
}

TEST_F(ProgramTest, ObjectsLibrariesAndHeadersLink) {
  cl_program callee = compiled("#include \"value.h\"\nint value() { return VALUE; }", program_of("#define VALUE 6"));
  cl_program caller = compiled("int value(); kernel void k(global int* p) { *p = value(); }");
  cl_program library = make(clLinkProgram, context, 0, nullptr, "-create-library", 1, &callee, nullptr, nullptr);
  EXPECT_EQ(info<cl_program_binary_type>(clGetProgramBuildInfo, library, device, CL_PROGRAM_BINARY_TYPE),
            cl_program_binary_type{CL_PROGRAM_BINARY_TYPE_LIBRARY});
  const cl_program both[] = {caller, library};
  EXPECT_EQ(result_of(make(clLinkProgram, context, 0, nullptr, "", 2, both, nullptr, nullptr)), 6);

  cl_int error = CL_SUCCESS;
  cl_program failed = keep(clLinkProgram(context, 0, nullptr, "", 1, &caller, nullptr, nullptr, &error));
  EXPECT_EQ(error, CL_LINK_PROGRAM_FAILURE);
  EXPECT_NE(build_log(failed).find("value"), std::string::npos);

  const cl_program uncompiled[] = {caller, program_of("")};
  EXPECT_EQ(error_of(clLinkProgram, context, 0, nullptr, "", 2, uncompiled, nullptr, nullptr), CL_INVALID_OPERATION);
}

}  // namespace
}  // namespace weft::test
