// The scheduler: each item runs once, nothing is forgotten, and no more threads run than there are slots.
#include "lib/sched/pool.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <functional>
#include <latch>
#include <random>
#include <thread>

#include "lib/sched/board.h"

namespace weft::sched {
namespace {

struct TestTask final : Task {
  explicit TestTask(Size size) : size(size), runs(size.items) {}

  Size begin() noexcept override { return size; }

  void run(std::uint64_t first, std::uint64_t end, Arena& /*scratch*/) noexcept override {
    for (std::uint64_t item = first; item < end; ++item) ++runs[item];
    if (on_run) on_run();
  }

  void finish(std::uint64_t /*nanoseconds*/) noexcept override {
    if (on_finish) on_finish();
    status = 0;
  }

  void wait() const {
    while (status > 0) std::this_thread::sleep_for(std::chrono::microseconds(20));
  }

  bool each_ran_once() const { return std::ranges::count(runs, 1) == std::ssize(runs); }

  Size size;
  std::vector<int> runs;
  std::function<void()> on_run, on_finish;
  std::atomic<std::int32_t> status{1};
};

class PoolTest : public testing::TestWithParam<std::uint32_t> {
 protected:
  Pool pool{{.threads = GetParam()}};
};

TEST_P(PoolTest, RandomChainsFromSeveralHostsRunEachItemOnce) {
  std::atomic<std::uint32_t> running{0};
  const auto host = [&](unsigned seed) {
    std::mt19937 random(seed);
    for (int round = 0; round < 60; ++round) {
      std::deque<TestTask> chain;
      for (std::size_t length = 1 + random() % 4; chain.size() < length;) {
        TestTask& task =
            chain.emplace_back(Task::Size{1 + random() % (1U << random() % 12), std::uint64_t{1} << random() % 24});
        task.needs_worker = random() % 8 == 0;
        task.on_run = [&] {
          EXPECT_LE(++running, GetParam());
          --running;
        };
        if (chain.size() > 1) chain.end()[-2].on_finish = [&] { pool.submit(task); };
      }
      pool.submit(chain.front());
      // A host may help with only part of the work, or none, and may pause until the workers sleep.
      if (random() % 2) pool.assist(chain[random() % chain.size()].status);
      for (const TestTask& task : chain) {
        task.wait();
        ASSERT_TRUE(task.each_ran_once());
      }
      if (random() % 4 == 0) std::this_thread::sleep_for(std::chrono::microseconds(random() % 400));
    }
  };
  const std::jthread hosts[] = {std::jthread(host, 1), std::jthread(host, 2), std::jthread(host, 3)};
}

TEST_P(PoolTest, AllThreadsShareOneLongTask) {
  std::latch all_arrive(GetParam());
  TestTask task({.items = GetParam()});
  task.on_run = [&] { all_arrive.arrive_and_wait(); };
  pool.submit(task);
  pool.assist(task.status);
  task.wait();
  EXPECT_TRUE(task.each_ran_once());
}

TEST_P(PoolTest, IndependentTasksOverlap) {
  std::latch all_arrive(GetParam());
  std::deque<TestTask> tasks;
  while (tasks.size() < GetParam()) {
    tasks.emplace_back(Task::Size{1, 0}).on_run = [&] { all_arrive.arrive_and_wait(); };
    pool.submit(tasks.back());
  }
  for (const TestTask& task : tasks) task.wait();
  EXPECT_TRUE(all_arrive.try_wait());
}

TEST_P(PoolTest, ACallbackMayWaitForAnotherTask) {
  TestTask outer({.items = 1}), inner({.items = 100});
  outer.on_finish = [&] {
    pool.submit(inner);
    pool.assist(inner.status);
    inner.wait();
  };
  pool.submit(outer);
  outer.wait();
  EXPECT_TRUE(inner.each_ran_once());
}

INSTANTIATE_TEST_SUITE_P(Threads, PoolTest, testing::Values(1, 2, 5, 256));

TEST(Pool, AShortTaskPassesALongOneThatHasAllThreads) {
  Pool pool({.threads = 2});
  TestTask slow({.items = 20000}), quick({1, 0});
  std::latch both_are_in(2);
  std::atomic<int> ranges{0};
  slow.on_run = [&] {
    if (++ranges <= 2) both_are_in.arrive_and_wait();
    if (quick.status > 0) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  };
  int ranges_before_quick = 0;
  quick.on_run = [&] { ranges_before_quick = ranges; };
  pool.submit(slow);
  both_are_in.wait();
  pool.submit(quick);
  quick.wait();
  slow.wait();
  EXPECT_TRUE(slow.each_ran_once());
  EXPECT_LT(ranges_before_quick, ranges / 2);
}

TEST(Board, ASlotStartsAtTheSameItemWhoeverOpensIt) {
  TestTask task({.items = 400});
  Board board;
  for (std::uint32_t opener = 0; opener < 4; ++opener) {
    ASSERT_TRUE(board.claim(4));
    board.open(task, {0, 400}, Task::Size::kUnknownTime, opener, 4);
    for (std::uint32_t slot = 0; slot < 4; ++slot) EXPECT_EQ(board.take(slot).value().first, 100 * slot);
    while (board.take(opener)) {
    }
    board.count_time(7);
    EXPECT_FALSE(board.leave_to_others());
    EXPECT_EQ(board.leave(), 7U);
  }
}

}  // namespace
}  // namespace weft::sched
