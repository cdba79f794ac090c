// Launches of one variant that look alike: what they take, and the best code that there is for them so far.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "devices/common/toolchain.h"
#include "lib/loader/loader.h"
#include "weft/command.h"

namespace weft::cpu {

/// A variant of a kernel, ready to run.
struct LoadedCode {
  LoadedCode(const GeneratedCode& generated, const loader::Resolver& symbols, std::string_view kernel);

  loader::Object object;
  KernelEntry entry;
  ScratchNeeds scratch;
  std::vector<std::uint32_t> arguments_worth_knowing;
  std::vector<compiler::TileStep> possible_steps;
  std::uint64_t compile_nanoseconds;
};

/// Other code, which takes turns with a shape's own until its trial ends.
struct Challenger {
  Challenger(const LoadedCode& code, std::optional<compiler::TileStep> step) : code(code), step(step) {}
  const LoadedCode& code;
  std::optional<compiler::TileStep> step;  ///< None for the shape's base code.
  Trial trial;
  std::atomic<Trial::Verdict> verdict{Trial::Verdict::kOpen};
};

class Kernel;

/// Its times are hints, which launches on several threads may update at once.
class Shape {
 public:
  /// `exact` states all that the launches have in common. With `may_improve`, it is compiled once they are hot.
  Shape(Kernel& kernel, const LoadedCode& base, compiler::Variant exact, bool may_improve);

  Kernel& kernel() const { return kernel_; }
  const compiler::Variant& exact_variant() const { return exact_; }
  const LoadedCode& base_code() const { return base_; }
  const LoadedCode& code() const { return *code_.load(std::memory_order_acquire); }
  const LoadedCode& code_for_next_launch() const;

  bool has_sizes_of(const WeftLaunch& range) const;
  bool has_arguments_of(const driver::Launch& launch) const;

  /// Launches that have not begun switch to `code`. False if they cannot.
  bool improve(const LoadedCode& code);

  void start_trial(Challenger& challenger);

  /// Makes it hot again, once its launches have run for this long in all.
  void improve_after(std::uint64_t nanoseconds) { hot_nanoseconds_.store(nanoseconds, std::memory_order_release); }

  /// True if the next step towards better code is now worth taking.
  bool is_hot() const {
    return spent_.load(std::memory_order_relaxed) >= hot_nanoseconds_.load(std::memory_order_acquire);
  }
  void stop_improving() { improve_after(kNever); }

  /// On one thread.
  std::uint64_t expected_nanoseconds(std::uint64_t groups) const;
  void record_run(const LoadedCode& code, std::uint64_t groups, std::uint64_t nanoseconds);

  /// Only one thread at a time improves a shape, and only that one uses this.
  struct Progress {
    TileSearch search;
    const Challenger* challenger = nullptr;  ///< The last one, until its verdict is in the search.
    std::uint64_t budget_nanoseconds = 0;    ///< The time that launches must have run before the next trial.
  } progress;

 private:
  static constexpr std::uint64_t kNever = ~std::uint64_t{0};

  bool fits(const LoadedCode& code) const;
  Kernel& kernel_;
  const LoadedCode& base_;
  const compiler::Variant exact_;
  std::atomic<std::uint64_t> hot_nanoseconds_;
  std::atomic<const LoadedCode*> code_;
  std::atomic<Challenger*> challenger_{nullptr};

  // The runner writes these, so they stay off the cache lines that the enqueueing thread reads.
  alignas(64) std::atomic<std::uint64_t> spent_{0};
  std::atomic<std::uint64_t> last_groups_{0};
  std::atomic<std::uint64_t> last_nanoseconds_{0};
};

/// The known bytes that `launch` has at a place among its arguments.
compiler::KnownBytes bytes_at(const driver::Launch& launch, std::uint32_t offset, std::uint32_t size);

/// The size of all groups in a dimension, or zero if the last is smaller.
inline std::uint32_t uniform_group_size(const WeftLaunch& range, std::size_t dimension) {
  const std::uint64_t size = range.group_size[dimension];
  return size * range.group_count[dimension] == range.global_size[dimension] ? static_cast<std::uint32_t>(size) : 0;
}

}  // namespace weft::cpu
