// Launches of one variant that look alike: what they take, and the best code that there is for them so far.
#pragma once

#include <atomic>
#include <cstdint>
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
  std::uint64_t compile_nanoseconds;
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

  bool has_sizes_of(const WeftLaunch& range) const;
  bool has_arguments_of(const driver::Launch& launch) const;

  /// Launches that have not begun switch to `code`, which is of the exact variant.
  void improve(const LoadedCode& code);

  /// True if compiling the exact variant is now worth it, and has not been tried.
  bool is_hot() const {
    return may_improve_.load(std::memory_order_relaxed) && spent_.load(std::memory_order_relaxed) >= hot_nanoseconds_;
  }
  void stop_improving() { may_improve_.store(false, std::memory_order_relaxed); }

  /// On one thread.
  std::uint64_t expected_nanoseconds(std::uint64_t groups) const;
  void record_run(std::uint64_t groups, std::uint64_t nanoseconds);

 private:
  Kernel& kernel_;
  const LoadedCode& base_;
  const compiler::Variant exact_;
  const std::uint64_t hot_nanoseconds_;
  std::atomic<const LoadedCode*> code_;
  std::atomic<bool> may_improve_;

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
