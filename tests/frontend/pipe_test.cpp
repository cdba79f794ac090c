// Pipes, with and without reservations.
#include <algorithm>
#include <numeric>

#include "tests/frontend/kernel_fixture.h"

namespace weft::test {
namespace {

constexpr const char* kSource = R"(
kernel void put(global int* failed, write_only pipe int p) {
  int i = get_global_id(0);
  failed[i] = write_pipe(p, &i) != 0;
}
kernel void put_pairs(global int* failed, write_only pipe int p) {
  int i = 2 * get_global_id(0), j = i + 1;
  reserve_id_t id = reserve_write_pipe(p, 2);
  failed[i / 2] = !is_valid_reserve_id(id);
  if (failed[i / 2]) return;
  write_pipe(p, id, 1, &j);
  write_pipe(p, id, 0, &i);
  commit_write_pipe(p, id);
}
kernel void put_by_group(global int* failed, write_only pipe int p) {
  int i = get_local_id(0);
  reserve_id_t id = work_group_reserve_write_pipe(p, get_local_size(0));
  failed[get_global_id(0)] = write_pipe(p, id, i, &i) != 0;
  work_group_commit_write_pipe(p, id);
}
__attribute__((intel_reqd_sub_group_size(4))) kernel void put_by_sub_group(global int* failed, write_only pipe int p) {
  int i = get_sub_group_local_id();
  reserve_id_t id = sub_group_reserve_write_pipe(p, get_sub_group_size());
  failed[get_global_id(0)] = write_pipe(p, id, i, &i) != 0;
  sub_group_commit_write_pipe(p, id);
}
kernel void drain(global int* o, read_only pipe int p) {
  for (int i = 0; read_pipe(p, o + i) == 0; ++i) {}
}
kernel void sizes(global int* o, read_only pipe int p) {
  o[0] = get_pipe_num_packets(p);
  o[1] = get_pipe_max_packets(p);
  o[2] = is_valid_reserve_id(CLK_NULL_RESERVE_ID);
})";

class PipeTest : public KernelFixture {
 protected:
  static constexpr int kPackets = 100;

  Ints run(const char* name, std::size_t count, std::size_t items, const Sizes& local = {}) {
    return KernelFixture::run(make(clCreateKernel, program_, name), count, {items}, local, pipe_);
  }
  long failures(const char* name, std::size_t items, const Sizes& local = {}) {
    return std::ranges::count(run(name, items, items, local), 1);
  }

 private:
  cl_program program_ = build(kSource, "-cl-std=CL3.0");
  cl_mem pipe_ = make(clCreatePipe, context, 0, sizeof(cl_int), kPackets, nullptr);
};

TEST_F(PipeTest, PacketsArriveOnceEachAsTheRingWraps) {
  Ints expected(70);
  std::iota(expected.begin(), expected.end(), 0);
  for (int round = 0; round < 3; ++round) {
    EXPECT_EQ(failures("put", expected.size()), 0);
    EXPECT_EQ(run("sizes", 3, 1), (Ints{70, kPackets, 0}));
    Ints packets = run("drain", expected.size(), 1);
    std::ranges::sort(packets);
    EXPECT_EQ(packets, expected);
  }
}

TEST_F(PipeTest, AFullPipeRefusesWritesAndReservations) {
  EXPECT_EQ(failures("put", kPackets + 9), 9);
  EXPECT_EQ(failures("put_pairs", 5), 5);
}

TEST_F(PipeTest, AReservationsPacketsStayTogether) {
  EXPECT_EQ(failures("put_pairs", kPackets / 2), 0);
  const Ints packets = run("drain", kPackets, 1);
  for (int i = 0; i < kPackets; i += 2) EXPECT_EQ(packets[i] + 1, packets[i + 1]);
}

TEST_F(PipeTest, AGroupsPacketsAreInTheOrderOfItsItems) {
  EXPECT_EQ(failures("put_by_group", kPackets, {20}), 0);
  const Ints packets = run("drain", kPackets, 1);
  for (int i = 0; i < kPackets; ++i) EXPECT_EQ(packets[i], i % 20);
}

TEST_F(PipeTest, ASubGroupsPacketsAreInTheOrderOfItsLanes) {
  EXPECT_EQ(failures("put_by_sub_group", kPackets, {20}), 0);
  const Ints packets = run("drain", kPackets, 1);
  for (int i = 0; i < kPackets; ++i) EXPECT_EQ(packets[i], i % 4);
}

}  // namespace
}  // namespace weft::test
