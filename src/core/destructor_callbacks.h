// The application's functions to call when an object is destroyed.
#pragma once

#include <forward_list>
#include <functional>
#include <mutex>
#include <utility>

namespace weft {

/// Calls them when it is itself destroyed, the last added first.
class DestructorCallbacks {
 public:
  DestructorCallbacks() = default;
  DestructorCallbacks(const DestructorCallbacks&) = delete;
  DestructorCallbacks& operator=(const DestructorCallbacks&) = delete;

  ~DestructorCallbacks() {
    for (const auto& callback : callbacks_) callback();
  }

  void add(std::function<void()> callback) {
    const std::scoped_lock lock(mutex_);
    callbacks_.push_front(std::move(callback));
  }

 private:
  std::mutex mutex_;
  std::forward_list<std::function<void()>> callbacks_;
};

}  // namespace weft
