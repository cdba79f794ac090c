// The functions that involve a whole work-group or sub-group.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "tests/builtins/harness.h"

namespace weft::test {
namespace {

/// The values of a work-item's group or sub-group.
using Peers = std::span<const Value>;

/// An expression of the work-item's value `x`, whose type is `T`.
struct Collective {
  std::string expression;
  std::function<Expected(Peers peers, std::size_t own)> reference;
};

#define OF_PEERS(...) \
  [=]([[maybe_unused]] Peers peers, [[maybe_unused]] std::size_t own) -> Expected { return __VA_ARGS__; }

struct Shape {
  std::size_t items;
  std::size_t group;
  std::size_t sub_group = 0;  ///< If set, the kernel requires it, and it bounds a work-item's peers.
};

/// The values are small, and few are far from 1, so that sums and products are exact in any order.
std::vector<Value> choose_values(const Type& type, std::size_t count) {
  std::mt19937_64 random(count);
  std::vector<Value> values(count);
  for (Value& value : values) {
    const int sign = random() % 3 == 0 ? -1 : 1;
    value = type.is_float() ? sign * (random() % 16 == 0 ? 2 : 1) : type.wrap(sign * static_cast<int>(random() % 100));
  }
  return values;
}

void check_collectives(const Type& type, const Shape& shape, const std::vector<Collective>& cases) {
  SCOPED_TRACE(type.name + " in groups of " + std::to_string(shape.group) + "/" + std::to_string(shape.sub_group));
  std::string source = "typedef " + type.name + " T;\n";
  if (shape.sub_group != 0) {
    source += "__attribute__((intel_reqd_sub_group_size(" + std::to_string(shape.sub_group) + ")))\n";
  }
  source += "kernel void test(global T* in, global T* out) {\n  size_t i = get_global_id(0);\n  T x = in[i];\n";
  if (shape.sub_group != 0) source += "  uint lane = get_sub_group_local_id();\n";
  for (std::size_t k = 0; k < cases.size(); ++k) {
    source += "  out[i + " + std::to_string(k * shape.items) + "] = " + cases[k].expression + ";\n";
  }
  const std::vector<Value> values = choose_values(type, shape.items);
  Array in(type, values), out(type, cases.size() * shape.items);
  run(source + "}", {{shape.items}, {shape.group}}, {&in, &out});

  for (std::size_t k = 0; k < cases.size(); ++k) {
    expect_results(cases[k].expression, type, out, k * shape.items, shape.items, [&](std::size_t i) {
      Peers peers = values;
      for (const std::size_t size : {shape.group, shape.sub_group}) {
        if (size == 0) continue;
        const std::size_t first = i - i % size;
        peers = peers.subspan(first, std::min(size, peers.size() - first));
        i -= first;
      }
      return cases[k].reference(peers, i);
    });
  }
}

struct Operation {
  std::string name;
  Value identity;
  std::function<Value(Value, Value)> combine;

  /// Over those of the lanes [first, end) that are a multiple of `step` from the first.
  Value fold(Peers peers, std::size_t first, std::size_t end, std::size_t step = 1) const {
    Value result = identity;
    for (std::size_t i = first; i < std::min(end, peers.size()); i += step) result = combine(result, peers[i]);
    return result;
  }
};

/// The first three are those that the basic functions have.
std::vector<Operation> operations(const Type& t) {
  const auto whole = [=](auto op) { return [=](Value a, Value b) { return t.wrap(op(Wide(a), Wide(b))); }; };
  std::vector<Operation> all = {
      {"min", t.is_float() ? HUGE_VALL : t.greatest(), fminl},
      {"max", t.is_float() ? -HUGE_VALL : t.least(), fmaxl},
  };
  if (t.is_float()) {
    all.insert(all.end(), {{"add", 0, std::plus()}, {"mul", 1, std::multiplies()}});
  } else {
    all.insert(all.end(), {{"add", 0, whole(std::plus())},
                           {"mul", 1, whole(std::multiplies<unsigned __int128>())},
                           {"and", t.wrap(-1), whole(std::bit_and())},
                           {"or", 0, whole(std::bit_or())},
                           {"xor", 0, whole(std::bit_xor())}});
  }
  return all;
}

/// With a `step` above 1, only the lanes that are a multiple of it take part.
void add_spans(const std::string& prefix, const Operation& op, std::size_t step, std::vector<Collective>& cases) {
  const std::string guard = step == 1 ? "" : "lane % " + std::to_string(step) + " != 0 ? 0 : ";
  const auto add = [&](const char* span, std::size_t beyond_own) {
    cases.push_back({guard + prefix + span + op.name + "(x)",
                     OF_PEERS(own % step != 0 ? 0 : op.fold(peers, 0, own + beyond_own, step))});
  };
  add("_scan_exclusive_", 0);
  add("_scan_inclusive_", 1);
  add("_reduce_", SIZE_MAX / 2);
}

std::ptrdiff_t count_above_one(Peers peers) {
  return std::ranges::count_if(peers, [](Value value) { return value > 1; });
}

TEST(WorkGroup, Collectives) {
  const std::pair<const char*, Shape> kRuns[] = {{"int", {230, 100}}, {"uint", {5, 1}},   {"long", {128, 64}},
                                                 {"ulong", {21, 7}},  {"half", {48, 24}}, {"float", {512, 256}},
                                                 {"double", {50, 33}}};
  for (const auto& [name, shape] : kRuns) {
    const Type& type = type_named(name);
    std::vector<Collective> cases = {
        {"work_group_broadcast(x, 0)", OF_PEERS(peers.front())},
        {"work_group_broadcast(x, get_local_size(0) - 1)", OF_PEERS(peers.back())},
        {"work_group_any(x > 1) != 0", OF_PEERS(count_above_one(peers) != 0)},
        {"work_group_all(x > 1 ? 2 : 0) != 0", OF_PEERS(count_above_one(peers) == std::ssize(peers))},
        {"work_group_scan_inclusive_logical_xor(x > 1 ? -3 : 0) != 0",
         OF_PEERS(count_above_one(peers.first(own + 1)) % 2)},
        {"work_group_scan_exclusive_add(1) + work_group_scan_inclusive_add(1l) + work_group_reduce_add(1)",
         OF_PEERS(2 * own + 1 + peers.size())},
    };
    for (const Operation& op : operations(type)) add_spans("work_group", op, 1, cases);
    check_collectives(type, shape, cases);
  }
}

TEST(WorkGroup, BroadcastsByCoordinates) {
  const Type& type = type_named("int");
  Array out(type, 48);
  run("kernel void test(global int* out) { int i = get_global_linear_id(); out[i] = work_group_broadcast(i, 3, 1, 1); "
      "}",
      {{4, 3, 4}, {4, 3, 2}}, {&out});
  expect_results("broadcast", type, out, 0, 48, [](std::size_t i) { return i / 24 * 24 + 19; });
}

/// Each size, with whole and with partial sub-groups.
const std::pair<const char*, Shape> kSubGroupRuns[] = {
    {"char", {200, 100, 64}}, {"ushort", {96, 48, 32}}, {"int", {64, 32, 8}},    {"uint", {50, 21, 16}},
    {"long", {30, 15, 4}},    {"half", {32, 16, 8}},    {"float", {70, 40, 16}}, {"double", {28, 14, 8}}};

TEST(SubGroup, Arithmetic) {
  for (const auto& [name, shape] : kSubGroupRuns) {
    std::vector<Collective> cases;
    for (const Operation& op : operations(type_named(name))) {
      if (op.name == "add" || op.name == "min" || op.name == "max") add_spans("sub_group", op, 1, cases);
      add_spans("sub_group_non_uniform", op, 3, cases);
      cases.push_back(
          {"sub_group_clustered_reduce_" + op.name + "(x, 4)", OF_PEERS(op.fold(peers, own / 4 * 4, own / 4 * 4 + 4))});
    }
    cases.push_back({"sub_group_non_uniform_scan_exclusive_logical_and(x > 1 ? 2 : 0) != 0",
                     OF_PEERS(count_above_one(peers.first(own)) == static_cast<std::ptrdiff_t>(own))});
    check_collectives(type_named(name), shape, cases);
  }
}

Expected at(Peers peers, std::size_t lane) { return lane < peers.size() ? Expected(peers[lane]) : std::nullopt; }

TEST(SubGroup, Shuffles) {
  for (const auto& [name, shape] : kSubGroupRuns) {
    const std::size_t size = shape.sub_group;
    check_collectives(
        type_named(name), shape,
        {
            {"sub_group_broadcast(x, 1)", OF_PEERS(at(peers, 1))},
            {std::string("sub_group_non_uniform_broadcast((") + name + "3)(0, 0, x), 0).z", OF_PEERS(peers[0])},
            {"lane < 1 ? x : sub_group_broadcast_first(x)", OF_PEERS(peers[std::min<std::size_t>(own, 1)])},
            {"sub_group_shuffle(x, lane * 3 % get_sub_group_size())", OF_PEERS(peers[own * 3 % peers.size()])},
            {"sub_group_shuffle_xor(x, 3)", OF_PEERS(at(peers, own ^ 3))},
            {"sub_group_shuffle_up(x, 2)", OF_PEERS(at(peers, own - 2))},
            {"sub_group_shuffle_down(x, lane % 2)", OF_PEERS(at(peers, own + own % 2))},
            {"sub_group_rotate(x, -1)", OF_PEERS(at(peers, (own + size - 1) % size))},
            {"sub_group_clustered_rotate(x, 3, 4)", OF_PEERS(at(peers, own / 4 * 4 + (own + 3) % 4))},
            {"intel_sub_group_shuffle_down(x, (T)7, 3)", OF_PEERS(own + 3 < size ? at(peers, own + 3) : 7)},
            {"intel_sub_group_shuffle_up((T)7, x, 3)",
             OF_PEERS(own < 3 ? at(std::vector<Value>(peers.size(), 7), size + own - 3) : peers[own - 3])},
        });
  }
}

std::uint64_t ballot(Peers peers) {
  std::uint64_t lanes = 0;
  for (std::size_t i = 0; i < peers.size(); ++i) lanes |= static_cast<std::uint64_t>(peers[i] < 50) << i;
  return lanes;
}

TEST(SubGroup, VotesAndIds) {
  for (const Shape shape : {Shape{30, 15, 4}, {80, 40, 16}, {230, 150, 64}}) {
    const std::uint64_t all = UINT64_MAX >> (64 - shape.sub_group);
    const std::string votes = "sub_group_ballot(x < 50)";
    const auto below = [](std::size_t lane) { return (std::uint64_t{1} << lane) - 1; };
    check_collectives(
        type_named("ulong"), shape,
        {
            {"lane", OF_PEERS(own)},
            {"get_sub_group_size()", OF_PEERS(peers.size())},
            {"get_max_sub_group_size()", OF_PEERS(shape.sub_group)},
            {"get_local_id(0) - get_sub_group_id() * get_max_sub_group_size()", OF_PEERS(own)},
            {"get_num_sub_groups() - work_group_reduce_max(get_sub_group_id())", OF_PEERS(1)},
            {"get_enqueued_num_sub_groups()", OF_PEERS((shape.group - 1) / shape.sub_group + 1)},
            {"sub_group_any(x < 50) != 0", OF_PEERS(ballot(peers) != 0)},
            {"sub_group_all(x >= 50) != 0", OF_PEERS(ballot(peers) == 0)},
            {"lane >= 2 && sub_group_elect()", OF_PEERS(own == 2)},
            {"sub_group_non_uniform_all_equal(lane / 3) != 0", OF_PEERS(peers.size() <= 3)},
            {"as_ulong2(" + votes + ").x", OF_PEERS(ballot(peers))},
            {"sub_group_inverse_ballot(" + votes + ") != 0", OF_PEERS(peers[own] < 50)},
            {"sub_group_ballot_bit_count((uint4)-1)", OF_PEERS(shape.sub_group)},
            {"sub_group_ballot_exclusive_scan(" + votes + ")", OF_PEERS(std::popcount(ballot(peers.first(own))))},
            {"sub_group_ballot_inclusive_scan(" + votes + ")", OF_PEERS(std::popcount(ballot(peers.first(own + 1))))},
            {"sub_group_ballot_find_lsb(get_sub_group_ge_mask())", OF_PEERS(own)},
            {"sub_group_ballot_find_msb(get_sub_group_le_mask())", OF_PEERS(own)},
            {"as_ulong2(get_sub_group_gt_mask() | get_sub_group_eq_mask()).x", OF_PEERS(all & ~below(own))},
            {"as_ulong2(get_sub_group_lt_mask()).x", OF_PEERS(below(own))},
        });
  }
}

TEST(SubGroup, ExchangesThroughMemoryAtItsBarrier) {
  const Type& type = type_named("int");
  Array out(type, 64);
  run(R"(__attribute__((intel_reqd_sub_group_size(8))) kernel void test(global int* out) {
           local int shared[32];
           size_t i = get_local_id(0);
           shared[i] = get_global_id(0);
           sub_group_barrier(CLK_LOCAL_MEM_FENCE);
           out[get_global_id(0)] = shared[i ^ 7];
         })",
      {{64}, {32}}, {&out});
  expect_results("exchange", type, out, 0, 64, [](std::size_t i) { return i ^ 7; });
}

TEST(SubGroup, ReadsAndWritesBlocks) {
  const Type& type = type_named("ushort");
  Array in(type, choose_values(type, 128)), out(type, 128);
  run(R"(__attribute__((intel_reqd_sub_group_size(16))) kernel void test(global ushort* in, global ushort* out) {
           size_t first = 64 * get_sub_group_id();
           intel_sub_group_block_write_us4(out + first, intel_sub_group_block_read_us4(in + first).wzyx);
         })",
      {{32}, {32}}, {&in, &out});
  expect_results("blocks", type, out, 0, 128, [&](std::size_t i) { return in[i ^ 48]; });
}

TEST(Clock, NeverRunsBackwards) {
  const Type& type = type_named("ulong");
  Array times(type, 3);
  run(R"(kernel void test(global ulong* times) {
           times[0] = clock_read_device();
           times[1] = as_ulong(clock_read_hilo_work_group());
           times[2] = clock_read_sub_group();
         })",
      {{1}}, {&times});
  EXPECT_GT(times[0], 0);
  EXPECT_TRUE(std::ranges::is_sorted(times.values()));
}

}  // namespace
}  // namespace weft::test
