// The scratch memory of one running thread.
#pragma once

#include <cstddef>

namespace weft::sched {

/// It is mapped at first use, so its pages lie in the NUMA node of the thread that uses it.
class Arena {
 public:
  Arena() = default;
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  /// Memory aligned to a page, with `kScratchMargin` around it, until the next call. Null if the system refuses.
  std::byte* reserve(std::size_t bytes) noexcept;

 private:
  /// A larger arena is given back when a launch needs much less.
  static constexpr std::size_t kAlwaysKept = std::size_t{16} << 20;

  void remap(std::size_t bytes) noexcept;
  void unmap() noexcept;

  std::byte* memory_ = nullptr;
  std::size_t capacity_ = 0;
};

}  // namespace weft::sched
