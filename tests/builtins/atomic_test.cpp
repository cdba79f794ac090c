// Atomic functions, contended by the lanes of a vector and by threads.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "tests/builtins/harness.h"

namespace weft::test {
namespace {

using Values = std::vector<Value>;

constexpr std::size_t kItems = 2000;
constexpr std::size_t kGroup = 50;

void expect_each_ticket_once(const Array& tickets) {
  Values found = tickets.values(), expected(kItems);
  std::ranges::sort(found);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(found, expected);
}

TEST(Atomic, LegacyFunctions) {
  for (const auto& [prefix, name] : {std::pair{"atomic", "int"}, {"atom", "uint"}, {"atom", "long"}}) {
    const Type& type = type_named(name);
    Array cells(type, Values{0, 9000, 7, 7, 0xFFFF, 0, 0, kItems, 0, 0}), tickets(type, kItems);
    run(R"(#define JOIN(a, b) a##b
           #define CALL(prefix, name) JOIN(prefix, name)
           #define ATOMIC(name) CALL(PREFIX, _##name)
           kernel void test(global T* cells, global T* tickets) {
             local T count;
             T i = get_global_id(0);
             count = 0;
             barrier(CLK_LOCAL_MEM_FENCE);
             tickets[i] = ATOMIC(inc)(cells);
             ATOMIC(sub)(cells + 1, (T)2);
             ATOMIC(min)(cells + 2, i - 5);
             ATOMIC(max)(cells + 3, i);
             ATOMIC(and)(cells + 4, ~i);
             ATOMIC(or)(cells + 5, i);
             ATOMIC(xor)(cells + 6, i + 1);
             ATOMIC(dec)(cells + 7);
             for (T seen = 0, found; (found = ATOMIC(cmpxchg)(cells + 8, seen, seen + 3)) != seen;) seen = found;
             ATOMIC(add)(&count, (T)5);
             barrier(CLK_LOCAL_MEM_FENCE);
             ATOMIC(add)(cells + 9, ATOMIC(xchg)(&count, (T)0));
           })",
        {{kItems}, {kGroup}, std::string("-DPREFIX=") + prefix + " -DT=" + name}, {&cells, &tickets});
    const Value least = type.is_signed ? -5 : 0;
    EXPECT_EQ(cells.values(),
              (Values{kItems, 5000, least, kItems - 1, 0xF800, 0x7FF, kItems, 0, 3 * kItems, 5 * kItems}))
        << name;
    expect_each_ticket_once(tickets);
  }
}

TEST(Atomic, C11Functions) {
  for (const std::string name : {"int", "ulong", "half", "float", "double"}) {
    const Type& type = type_named(name);
    Array cells(type, Values{0, kItems, 7, 7, 0}), tickets(type, kItems);
    run(R"(kernel void test(global Atomic* cells, global T* tickets) {
             local Atomic count;
             T i = get_global_id(0);
             if (get_local_id(0) == 0) atomic_store_explicit(&count, (T)0, memory_order_release);
             barrier(CLK_LOCAL_MEM_FENCE);
             tickets[get_global_id(0)] = atomic_fetch_add(cells, (T)1);
             atomic_fetch_sub_explicit(cells + 1, (T)1, memory_order_relaxed);
             atomic_fetch_min_explicit(cells + 2, (T)(i + 2), memory_order_acq_rel, memory_scope_device);
             atomic_fetch_max(cells + 3, i);
             atomic_fetch_add_explicit(&count, (T)1, memory_order_relaxed, memory_scope_work_group);
             barrier(CLK_LOCAL_MEM_FENCE);
             if (atomic_load(&count) != 0) atomic_fetch_add(cells + 4, atomic_exchange(&count, (T)0));
           })",
        {{kItems}, {kGroup}, "-cl-std=CL3.0 -DT=" + name + " -DAtomic=atomic_" + name}, {&cells, &tickets});
    EXPECT_EQ(cells.values(), (Values{kItems, 0, 2, kItems - 1, kItems})) << name;
    expect_each_ticket_once(tickets);
  }
}

TEST(Atomic, CompareExchangeReportsWhatItFound) {
  Array cell(type_named("float"), 1), tickets(type_named("float"), kItems);
  run(R"(kernel void test(global atomic_float* cell, global float* tickets) {
           float seen = -1;
           while (!atomic_compare_exchange_weak(cell, &seen, seen + 1)) {}
           tickets[get_global_id(0)] = seen;
         })",
      {{kItems}, {kGroup}}, {&cell, &tickets});
  expect_each_ticket_once(tickets);
}

TEST(Atomic, ALockTakenInALoopDoesNotHang) {
  for (const std::string critical : {
           "while (atomic_flag_test_and_set(lock)) {} ticket = (*count)++; atomic_flag_clear(lock);",
           R"(for (bool done = false; !done;) {
                if (!atomic_flag_test_and_set_explicit(lock, memory_order_acquire)) {
                  ticket = (*count)++;
                  done = true;
                  atomic_flag_clear_explicit(lock, memory_order_release);
                }
              })",
       }) {
    const Type& type = type_named("int");
    Array lock(type, 1), count(type, 1), tickets(type, kItems);
    run("kernel void test(global atomic_flag* lock, global int* count, global int* tickets) { int ticket; " + critical +
            " tickets[get_global_id(0)] = ticket; }",
        {{kItems}, {kGroup}}, {&lock, &count, &tickets});
    expect_each_ticket_once(tickets);
  }
}

TEST(Atomic, WhatIsReadUnderALockOutlivesABarrier) {
  const Type& type = type_named("int");
  Array lock(type, 1), count(type, 1), tickets(type, kItems);
  run(R"(kernel void test(global atomic_flag* lock, global int* count, global int* tickets) {
           while (atomic_flag_test_and_set(lock)) {}
           const int ticket = (*count)++;
           atomic_flag_clear(lock);
           barrier(CLK_GLOBAL_MEM_FENCE);
           tickets[get_global_id(0)] = ticket;
         })",
      {{kItems}, {kGroup}}, {&lock, &count, &tickets});
  expect_each_ticket_once(tickets);
}

TEST(Atomic, ARetriedSumOfFloatsLosesNothing) {
  for (const std::string loop : {
           "do { seen = *cell; } while (atomic_cmpxchg(cell, seen, as_int(as_float(seen) + 1)) != seen);",
           R"(int found = *cell;
              do { seen = found; found = atomic_cmpxchg(cell, seen, as_int(as_float(seen) + 1)); } while (found != seen);)",
       }) {
    Array cell(type_named("float"), 1), tickets(type_named("float"), kItems);
    run("kernel void test(volatile global int* cell, global float* tickets) { int seen; " + loop +
            " tickets[get_global_id(0)] = as_float(seen); }",
        {{kItems}, {kGroup}}, {&cell, &tickets});
    expect_each_ticket_once(tickets);
  }
}

// The turn goes round the group from its last member to its first, three times, so each waits for all the others.
TEST(Atomic, MembersOfAGroupMayWaitForEachOther) {
  constexpr std::size_t kGroups = 3, kSize = 44;
  for (const std::string members : {
           "-DMEMBER=get_local_id(0) -DCOUNT=get_local_size(0) -DLEADS=true -DSYNC=",
           "-DMEMBER=(get_global_id(0)%44) -DCOUNT=44 -DLEADS=true -DSYNC=",
           "-DMEMBER=get_sub_group_id() -DCOUNT=get_num_sub_groups() -DLEADS=(get_sub_group_local_id()==0) "
           "-DSYNC=sub_group_barrier(CLK_GLOBAL_MEM_FENCE)",
       }) {
    Array turns(type_named("int"), kGroups), sums(type_named("int"), kGroups * kSize);
    run(R"(kernel void test(global atomic_int* turns, global int* sums) {
             const int id = get_global_id(0);
             global atomic_int* turn = turns + id / 44;
             int own[40], sum = id;
             for (int i = 0; i < 40; i++) own[(i + id) % 40] = id;
             for (int round = 0; round < 3; round++) {
               if (LEADS) while (atomic_load(turn) != (round + 1) * COUNT - 1 - MEMBER) {}
               SYNC;
               sum += own[(round + sum) % 40];
               if (LEADS) atomic_fetch_add(turn, 1);
             }
             sums[id] = sum;
           })",
        {{kGroups * kSize}, {kSize}, "-cl-std=CL3.0 " + members}, {&turns, &sums});
    expect_results(members, type_named("int"), sums, 0, kGroups * kSize, [](std::size_t id) { return 4 * id; });
  }
}

}  // namespace
}  // namespace weft::test
