// Chooses among a hot kernel's tiles by timing its launches. All tiles compute the same bits, and the cost model cannot
// always tell which of two neighbours is the faster.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "lib/compiler/variant.h"

namespace weft::cpu {

/// A climb from the cost model's choice. It never turns back, so it ends. Its last trial is of the code that the
/// kernel started with: knowing more can also lead the compiler astray.
struct TileSearch {
  std::vector<compiler::TileStep> taken;
  std::vector<compiler::TileStep> ruled_out;
  bool has_ended = false;
  bool base_is_faster = false;

  /// The one to try next, of those that the best code so far can take.
  std::optional<compiler::TileStep> next(std::span<const compiler::TileStep> possible) const;

  /// No step means the last trial.
  void record(std::optional<compiler::TileStep> step, bool was_faster);
};

/// Compares two versions of a kernel in pairs of launches. Launches on several threads may report at once.
class Trial {
 public:
  enum class Verdict : std::uint8_t { kOpen, kFaster, kNotFaster };

  /// The order is ABBA, so that neither a trend nor an alternation in the launches' work favours a side.
  bool is_challengers_turn() const { return (launches_.load(std::memory_order_relaxed) + 1) / 2 % 2 == 1; }

  /// Exactly one call gives a verdict on the challenger.
  Verdict record(bool by_challenger, std::uint64_t nanoseconds);

 private:
  std::atomic<bool> is_busy_{false};  ///< Guards the rest, and stays set after the verdict.
  std::atomic<std::uint32_t> launches_{0};
  std::array<std::uint64_t, 2> times_{};
  std::uint32_t wins_ = 0;
  std::uint32_t losses_ = 0;
};

}  // namespace weft::cpu
