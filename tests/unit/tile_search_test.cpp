#include "devices/common/tile_search.h"

#include <gtest/gtest.h>

#include <functional>

namespace weft::cpu {
namespace {

using enum compiler::TileStep;
using enum Trial::Verdict;

/// The verdict, and the launches that it took.
std::pair<Trial::Verdict, int> judge(const std::function<std::uint64_t(bool challenger, int launch)>& time) {
  Trial trial;
  for (int launch = 0;; ++launch) {
    const bool challenger = trial.is_challengers_turn();
    if (const auto verdict = trial.record(challenger, time(challenger, launch)); verdict != kOpen) {
      EXPECT_EQ(trial.record(trial.is_challengers_turn(), 1), kOpen);
      return {verdict, launch + 1};
    }
  }
}

TEST(Trial, AFasterChallengerWinsDespiteAColdStart) {
  EXPECT_EQ(judge([](bool challenger, int launch) { return challenger && launch > 1 ? 900 : 1000; }).first, kFaster);
}

TEST(Trial, AMuchSlowerChallengerRunsTwice) {
  EXPECT_EQ(judge([](bool challenger, int) { return challenger ? 2000 : 1000; }), std::pair(kNotFaster, 4));
}

TEST(Trial, ChangesInTheWorkAreNotTakenForAGain) {
  EXPECT_EQ(judge([](bool, int launch) { return 1000 - 50 * launch; }).first, kNotFaster);
  EXPECT_EQ(judge([](bool, int launch) { return launch % 2 == 0 ? 1000 : 800; }).first, kNotFaster);
}

TEST(TileSearch, EndsWithATrialOfTheBaseCode) {
  TileSearch search;
  search.record(kWider, false);
  EXPECT_FALSE(search.has_ended);
  search.record(std::nullopt, true);
  EXPECT_TRUE(search.has_ended && search.base_is_faster);
  EXPECT_TRUE(search.taken.empty());
}

TEST(TileSearch, GoesOnWhileItGainsAndNeverBack) {
  const std::array all{kWider, kNarrower, kTaller, kShorter};
  TileSearch search;
  std::vector<compiler::TileStep> tried;
  for (const bool was_faster : {true, false, false, true, false}) {
    search.record(tried.emplace_back(search.next(all).value_or(kNarrower)), was_faster);
  }
  EXPECT_EQ(tried, (std::vector{kWider, kWider, kTaller, kShorter, kShorter}));
  EXPECT_EQ(search.taken, (std::vector{kWider, kShorter}));
  EXPECT_EQ(search.next(all), std::nullopt);
}

}  // namespace
}  // namespace weft::cpu
