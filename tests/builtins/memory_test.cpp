// Vector loads and stores, copies by a group, and questions about generic pointers.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tests/builtins/harness.h"

namespace weft::test {
namespace {

using Values = std::vector<Value>;

Array counting(const char* type, std::size_t count) {
  Values values(count);
  std::iota(values.begin(), values.end(), 1);
  return {type_named(type), values};
}

/// Programs of the first call the named address spaces' overloads, and those of the others the generic ones.
const char* const kLanguages[] = {"-cl-std=CL1.2", "-cl-std=CL2.0", "-cl-std=CL3.0"};

TEST(VectorAccess, TakesAnyElementsAddressInEachSpace) {
  for (const char* language : kLanguages) {
    Array in = counting("short", 20), out(type_named("short"), 9);
    run(R"(kernel void test(constant short* in, global short* out) {
             local short shared[20];
             short own[20];
             vstore16(vload16(0, in + 1), 0, shared + 1);
             vstore4(vload4(-1, shared + 9), 1, own + 1);
             vstore3(vload3(2, own), 1, out + 2);
           })",
        {{1}, {}, language}, {&in, &out});
    EXPECT_EQ(out.values(), (Values{0, 0, 0, 0, 0, 7, 8, 9, 0})) << language;
  }
}

TEST(VectorAccess, ConvertsHalves) {
  for (const char* language : kLanguages) {
    Array in = counting("half", 8), out(type_named("half"), 16);
    run(R"(kernel void test(global half* in, global half* out) {
             vstore_half(vload_half(1, in), 0, out);
             vstore_half_rtp(2048.5f, 1, out);
             vstore_half_rtz(1e9, 2, out);
             vstore_half3(vloada_half3(1, in), 1, out);
             vstorea_half3_rtn(vload_half3(1, in) - 0x1p-12f, 2, out);
             vstore_half2_rte((double2)(2049, 2049 + 0x1p-30), 7, out);
           })",
        {{1}, {}, language}, {&in, &out});
    EXPECT_EQ(out.values(),
              (Values{2, 2050, 65504, 5, 6, 7, 0, 0, 4 - 0x1p-9, 5 - 0x1p-8, 6 - 0x1p-8, 0, 0, 0, 2048, 2050}))
        << language;
  }
}

TEST(AsyncCopy, IsDoneForAllAfterTheWait) {
  for (const char* language : kLanguages) {
    Array in = counting("int", 240), out(type_named("int"), 240);
    run(R"(kernel void test(global int* in, global int* out) {
             local int plain[40], strided[20], sums[20];
             size_t i = get_local_id(0), first = 60 * get_group_id(0);
             prefetch(in + first, 60);
             event_t event = async_work_group_copy((local int2*)plain, (global int2*)(in + first), 20, 0);
             event = async_work_group_strided_copy(strided, in + first, 20, 3, event);
             wait_group_events(1, &event);
             sums[i] = 1000 * plain[39 - i] + strided[19 - i];
             barrier(CLK_LOCAL_MEM_FENCE);
             event = async_work_group_strided_copy(out + first, sums, 20, 3, 0);
             wait_group_events(1, &event);
           })",
        {{80}, {20}, language}, {&in, &out});
    expect_results(language, type_named("int"), out, 0, 240, [&](std::size_t at) {
      const std::size_t first = at - at % 60, i = at % 60 / 3;
      return at % 3 == 0 ? 1000 * in[first + 39 - i] + in[first + 3 * (19 - i)] : 0;
    });
  }
}

TEST(AsyncCopy, CopiesBoxes) {
  Array in = counting("short", 100), out(type_named("short"), 14);
  run(R"(kernel void test(global short* in, global short* out) {
           local short box[16];
           event_t event = async_work_group_copy_3D3D(box, 1, in, 11, sizeof(short), 2, 2, 2, 10, 50, 3, 6, 0);
           async_work_group_copy_fence(CLK_LOCAL_MEM_FENCE);
           event = async_work_group_copy_2D2D(out, 2, box, 1, sizeof(short), 2, 4, 3, 3, event);
           wait_group_events(1, &event);
         })",
      {{8}, {8}}, {&in, &out});
  EXPECT_EQ(out.values(), (Values{0, 0, 12, 13, 0, 22, 23, 0, 62, 63, 0, 72, 73, 0}));
}

TEST(GenericPointer, TellsItsSpace) {
  Array out(type_named("int"), 30);
  run(R"(kernel void test(global int* out) {
           local int shared;
           int own;
           size_t i = get_global_id(0);
           int* p = i % 3 == 0 ? (int*)out : i % 3 == 1 ? (int*)&shared : (int*)&own;
           out[i] = (to_global(p) == out) + 2 * (to_local(p) == &shared) + 4 * (to_private(p) == &own) +
                    8 * (!to_global(p) + !to_local(p) + !to_private(p) != 2) + 16 * (get_fence(p) == CLK_LOCAL_MEM_FENCE);
         })",
      {{30}, {10}}, {&out});
  expect_results("spaces", type_named("int"), out, 0, 30, [](std::size_t i) { return Values{1, 18, 4}[i % 3]; });
}

}  // namespace
}  // namespace weft::test
