// Programs from source: versions, macros, old habits, names, and what is refused.
#include "tests/frontend/kernel_fixture.h"

namespace weft::test {
namespace {

std::string repeat(const std::string& text, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

std::string in_kernel(const std::string& body) { return "kernel void k(global int* o) {" + body + "}"; }

class LanguageTest : public KernelFixture {
 protected:
  cl_int result_of(const std::string& source, const std::string& options = "") {
    return run(kernel_of(source, options), 1).front();
  }
  std::string refusal_of(const std::string& source) { return failure_of(program_of(source)); }
};

TEST_F(LanguageTest, EachVersionHasItsMacros) {
  const std::string source =
      in_kernel("*o = __OPENCL_C_VERSION__ * __IMAGE_SUPPORT__ * cl_khr_fp64 * __ENDIAN_LITTLE__;");
  EXPECT_EQ(result_of(source), 120);
  EXPECT_EQ(result_of(source, "-cl-std=CL2.0"), 200);
  EXPECT_EQ(result_of(source, "-cl-std=CL3.1"), 310);
  EXPECT_EQ(result_of("#if !defined cl_khr_gl_msaa_sharing && !defined __opencl_c_pipes\n" + in_kernel("*o = 1;") +
                      "\n#endif"),
            1);
}

TEST_F(LanguageTest, ACleanBuildHasAnEmptyLog) {
  const std::string pragmas = "#pragma OPENCL EXTENSION cl_khr_subgroup_ballot : enable\n#pragma unroll_me\n";
  EXPECT_EQ(build_log(build(pragmas + in_kernel("*o = 1;"), "-Werror")), "");
}

TEST_F(LanguageTest, AnErrorHasItsLineAndColumn) {
  EXPECT_TRUE(
      refusal_of("\n" + in_kernel("*o = x;")).starts_with("<source>:2:36: error: use of undeclared identifier 'x'"));
}

TEST_F(LanguageTest, OldKernelsBuild) {
  const std::string source =
      "inline int twice(int x) { return 2 * x; }\n"
      "int first(global uint* p) __attribute__((of_some_vendor)) { return *p; }\n" +
      in_kernel("global float* f = o; *f = 1.0f; *o = twice(first(f) >> 23);");
  EXPECT_EQ(result_of(source), 254);
  EXPECT_CONTAINS(failure_of(program_of(source), "-Werror"), "incompatible pointer types");
}

TEST_F(LanguageTest, RelaxedMathKeepsInfinity) {
  EXPECT_EQ(
      result_of(in_kernel("float best = INFINITY; for (int i = *o; i < 3; ++i) if (9.0f - i < best) best = 9.0f - i;"
                          "*o = best * __FAST_RELAXED_MATH__;"),
                "-cl-fast-relaxed-math"),
      7);
}

TEST_F(LanguageTest, AProgramMayDefineTheFunctionsOfExtensionsItself) {
  EXPECT_EQ(
      result_of("int work_group_reduce_mul(int x) { return x + 4; }" + in_kernel("*o = work_group_reduce_mul(1);")), 5);
  cl_kernel kernel = kernel_of(in_kernel("*o = work_group_reduce_mul((int)get_local_id(0) + 1);"), "-cl-std=CL3.0");
  EXPECT_EQ(run(kernel, 1, {4}, {4}), Ints{24});
}

TEST_F(LanguageTest, FunctionsThatOnlyBlocksAndVariablesReachAreKept) {
  EXPECT_EQ(result_of("int later(int); int inner(int x) { return x + 1; } int (^const outer)(int) = ^(int x) { return "
                      "later(x); };" +
                          in_kernel("*o = ^{ return outer(1); }();") + "int later(int x) { return inner(x) * 3; }",
                      "-cl-std=CL2.0"),
            6);
}

TEST_F(LanguageTest, VariablesAreConstructedOnceAndSharedByLaunches) {
  cl_kernel kernel = kernel_of(
      "template <int N> struct Counter { int n; Counter() : n(N) {} int next() { return ++n; } };"
      "Counter<40> counter;" +
          in_kernel("*o = counter.next();"),
      "-cl-std=CLC++2021");
  EXPECT_EQ(run(kernel, 1), Ints{41});
  EXPECT_EQ(run(kernel, 1), Ints{42});
}

TEST_F(LanguageTest, AttributesAreReported) {
  cl_kernel kernel = kernel_of("__attribute__((vec_type_hint(uint4), reqd_work_group_size(2, 3, 1)))" + in_kernel(""));
  EXPECT_EQ(info<std::string>(clGetKernelInfo, kernel, CL_KERNEL_ATTRIBUTES),
            "vec_type_hint(uint4) reqd_work_group_size(2,3,1)");
}

TEST_F(LanguageTest, WhatCannotRunIsRefusedByName) {
  EXPECT_CONTAINS(
      refusal_of("int g(int); int f(int x) { return g(x); } int g(int x) { return f(x); }" + in_kernel("*o = f(1);")),
      "recursion: 'f' calls 'g' calls 'f'");
  EXPECT_CONTAINS(refusal_of("int getpid(void);" + in_kernel("*o = getpid();")), "'getpid' is called but not defined");
  EXPECT_CONTAINS(refusal_of("extern constant int x;" + in_kernel("*o = x;")), "'x' is used but not defined");
  EXPECT_CONTAINS(refusal_of(in_kernel("__asm__(\"nop\");")), "assembly is not supported, at <source>:1:31");
  EXPECT_CONTAINS(refusal_of(in_kernel("int a[1L << 40]; *o = a[*o];")), "'k' needs more than 4294967296 bytes");
}

TEST_F(LanguageTest, WhatNoKernelReachesIsNotRefused) {
  EXPECT_EQ(result_of("int missing(int); int f(int x) { return f(missing(x)); }" + in_kernel("*o = 1;")), 1);
}

TEST_F(LanguageTest, DeepSourceIsRefusedBeforeTheStackEnds) {
  EXPECT_CONTAINS(refusal_of(in_kernel("*o = " + repeat("!", 90'000) + "*o;")), "nested too deeply");
  EXPECT_CONTAINS(refusal_of("#if " + repeat("(", 1'000'000)), "nested too deeply");
  EXPECT_CONTAINS(refusal_of(in_kernel("int " + repeat("*", 3000) + "p;")), "nested too deeply");
  EXPECT_CONTAINS(refusal_of(in_kernel("int a = *o; *o = a" + repeat("+a", 100'001) + ";")),
                  "more than 100000 operators");
}

TEST_F(LanguageTest, CallsThatMultiplyAreRefused) {
  std::string source = "int f0(int x) { return x + 1; }";
  for (int i = 0; i < 40; ++i) {
    const std::string inner = "f" + std::to_string(i);
    source.append("int f" + std::to_string(i + 1)).append("(int x) { return " + inner).append("(" + inner + "(x)); }");
  }
  EXPECT_CONTAINS(refusal_of(source + in_kernel("*o = f40(1);")), "once its calls are inlined");
}

TEST_F(LanguageTest, ALongTableIsNoLongStatement) {
  EXPECT_EQ(result_of("constant int table[] = {" + repeat("-1, ", 110'000) + "};" + in_kernel("*o = table[*o];")), -1);
}

}  // namespace
}  // namespace weft::test
