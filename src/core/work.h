// What a command does: the driver's commands, and everything that they refer to. Queues and command buffers share it.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <type_traits>

#include "src/core/context.h"
#include "weft/command.h"

namespace weft {

class Work {
 public:
  using Steps = std::span<const driver::Command* const>;

  Work(Context& context, Device& device) : context_(context), device_(device) {}
  Work(const Work&) = delete;
  Work& operator=(const Work&) = delete;
  ~Work() { let_go(); }

  Context& context() const { return context_; }
  Device& device() const { return device_; }

  /// They run one after another. A marker has none.
  Steps steps() const { return steps_; }

  /// Makes `step`, one of the alternatives of `driver::Command`, the only step.
  template <typename Step>
  Step& set(const Step& step) {
    own_step_address_ = &own_step_.emplace(step);
    steps_ = {&own_step_address_, 1};
    return std::get<Step>(*own_step_);
  }

  /// The steps belong to something that is held.
  void set_steps(Steps steps) { steps_ = steps; }

  /// Keeps `object` alive until `let_go`.
  void hold(const RefCounted& object) {
    held_ = &(allocate<Held>(1)[0] = {&object, held_});
    object.add_ref();
  }

  void let_go() noexcept {
    for (; held_; held_ = held_->next) held_->object->drop_ref();
  }

  /// Default-initialised memory that lasts as long as the work. That of a typical launch lies inside this object.
  template <typename T>
    requires std::is_trivially_destructible_v<T>
  std::span<T> allocate(std::size_t count, std::size_t alignment = alignof(T)) {
    auto* first = static_cast<T*>(arena_.allocate(count * sizeof(T), alignment));
    std::uninitialized_default_construct_n(first, count);
    return {first, count};
  }

 private:
  struct Held {
    const RefCounted* object;
    const Held* next;
  };

  Context& context_;
  Device& device_;
  Steps steps_;
  const Held* held_ = nullptr;
  const driver::Command* own_step_address_ = nullptr;
  std::optional<driver::Command> own_step_;
  std::pmr::monotonic_buffer_resource arena_{room_, sizeof room_, std::pmr::new_delete_resource()};
  std::byte room_[640];
};

}  // namespace weft
