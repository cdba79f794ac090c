#include "devices/common/tile_search.h"

#include <algorithm>

namespace weft::cpu {
namespace {

/// Of the challenger's time to the other's in one pair.
constexpr double kWinningRatio = 0.97;
constexpr double kHopelessRatio = 1.3;

constexpr std::uint32_t kWinsNeeded = 5;
constexpr std::uint32_t kLossesAllowed = 1;

}  // namespace

std::optional<compiler::TileStep> TileSearch::next(std::span<const compiler::TileStep> possible) const {
  const auto step = std::ranges::find_if(
      possible, [&](compiler::TileStep candidate) { return std::ranges::count(ruled_out, candidate) == 0; });
  return step != possible.end() ? std::optional(*step) : std::nullopt;
}

void TileSearch::record(std::optional<compiler::TileStep> step, bool was_faster) {
  if (!step) {
    has_ended = true;
    base_is_faster = was_faster;
    return;
  }
  if (was_faster) taken.push_back(*step);
  ruled_out.push_back(was_faster ? opposite(*step) : *step);
}

Trial::Verdict Trial::record(bool by_challenger, std::uint64_t nanoseconds) {
  if (is_busy_.exchange(true, std::memory_order_acquire)) return Verdict::kOpen;
  if (by_challenger == is_challengers_turn()) {
    times_[by_challenger ? 1 : 0] = nanoseconds;
    if (const std::uint32_t launches = ++launches_; launches % 2 == 0) {
      const double ratio = static_cast<double>(times_[1]) / static_cast<double>(times_[0]);
      // The first pair pays for touching new code and memory.
      if (launches > 2) ++(ratio < kWinningRatio ? wins_ : losses_);
      if (ratio > kHopelessRatio) ++losses_;
    }
  }
  if (losses_ > kLossesAllowed) return Verdict::kNotFaster;
  if (wins_ == kWinsNeeded) return Verdict::kFaster;
  is_busy_.store(false, std::memory_order_release);
  return Verdict::kOpen;
}

}  // namespace weft::cpu
