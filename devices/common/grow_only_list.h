// A list that is searched without a lock while one thread at a time adds to it.
#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace weft::cpu {

template <typename T>
class GrowOnlyList {
 public:
  GrowOnlyList() = default;
  GrowOnlyList(const GrowOnlyList&) = delete;
  GrowOnlyList& operator=(const GrowOnlyList&) = delete;

  ~GrowOnlyList() {
    for (Node* node = newest_.load(); node;) delete std::exchange(node, node->older);
  }

  template <typename Predicate>
  T* find(const Predicate& matches) const {
    for (Node* node = newest_.load(std::memory_order_acquire); node; node = node->older) {
      if (matches(node->value)) return &node->value;
    }
    return nullptr;
  }

  std::size_t size() const {
    const Node* newest = newest_.load(std::memory_order_acquire);
    return newest ? newest->count : 0;
  }

  template <typename... Args>
  T& add(Args&&... args) {
    auto* node = new Node{T{std::forward<Args>(args)...}, newest_.load(), size() + 1};
    newest_.store(node, std::memory_order_release);
    return node->value;
  }

 private:
  struct Node {
    T value;
    Node* older;
    std::size_t count;
  };

  std::atomic<Node*> newest_{nullptr};
};

}  // namespace weft::cpu
