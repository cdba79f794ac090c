// Groups of one work-item are merged into vectors, and must still look like groups of one.
#include "tests/api/fixture.h"

namespace weft::test {
namespace {

using SingleItemGroups = ApiTest;

TEST_F(SingleItemGroups, KeepTheirIdsSizesAndCollectives) {
  constexpr std::size_t kWidth = 300, kHeight = 5, kFields = 8;
  cl_kernel kernel = kernel_of(R"(
    kernel void k(global int* out, uint d) {
      const int id = get_group_id(1) * get_num_groups(0) + get_group_id(0);
      out += 8 * id;
      out[0] = get_global_id(0);
      out[1] = get_local_id(0) + get_local_id(d) + get_local_linear_id();
      out[2] = get_local_size(0) * get_enqueued_local_size(0) * get_enqueued_local_size(d);
      barrier(CLK_GLOBAL_MEM_FENCE);
      out[3] = get_num_groups(d);
      out[4] = get_group_id(d);
      out[5] = work_group_reduce_add(id) + work_group_scan_exclusive_add(id);
      out[6] = work_group_broadcast(id, 0, 0) + work_group_any(id & 1);
      out[7] = get_work_dim();
    })",
                               "-cl-std=CL3.0");
  cl_mem out = buffer_of(std::vector<cl_int>(kWidth * kHeight * kFields));
  set_arguments(kernel, out, cl_uint{1});
  launch(kernel, {kWidth, kHeight}, {1, 1}, {7, 3});

  std::vector<cl_int> expected;
  for (int id = 0; id < int{kWidth * kHeight}; ++id) {
    expected.insert(expected.end(), {id % int{kWidth} + 7, 0, 1, kHeight, id / int{kWidth}, id, id + id % 2, 2});
  }
  EXPECT_EQ(read<cl_int>(out), expected);
}

}  // namespace
}  // namespace weft::test
