// Recycles blocks of one size between threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>
#include <utility>

namespace weft {

/// When one thread allocates what another frees, malloc's lock puts them to sleep. The pool never waits: a thread that
/// finds it busy goes to malloc. That also keeps it usable in the child of a `fork`.
template <std::size_t kBytes>
class BlockPool {
 public:
  void* take() {
    Block* block = nullptr;
    if_idle([&] {
      if (!first_) return;
      block = std::exchange(first_, first_->next);
      --count_;
    });
    return block ? block : ::operator new(kBytes);
  }

  void give_back(void* block) noexcept {
    if_idle([&] {
      if (count_ == kCapacity) return;
      first_ = new (std::exchange(block, nullptr)) Block{first_};
      ++count_;
    });
    ::operator delete(block);
  }

 private:
  struct Block {
    Block* next;
  };

  // AddressSanitizer cannot see the use of a block that is in the pool.
  static constexpr std::size_t kCapacity = __has_feature(address_sanitizer) ? 0 : 512;

  void if_idle(auto action) noexcept {
    if (busy_.test_and_set(std::memory_order_acquire)) return;
    action();
    busy_.clear(std::memory_order_release);
  }

  alignas(64) std::atomic_flag busy_;
  Block* first_ = nullptr;
  std::size_t count_ = 0;
};

}  // namespace weft
