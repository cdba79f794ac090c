// Binary semaphores. The nth wait that is enqueued pairs with the nth signal, whichever of the two comes first.
#pragma once

#include <cstddef>
#include <deque>
#include <mutex>
#include <vector>

#include "src/core/event.h"

namespace weft {

class Semaphore final : public ContextObject {
 public:
  using Handle = cl_semaphore_khr;
  using Family = Semaphore;
  static constexpr ObjectKind kKind{CL_INVALID_SEMAPHORE_KHR};
  static constexpr const char* kName = "semaphore";

  enum class Operation : std::uint8_t { kSignal, kWait };

  Semaphore(Context& context, Devices devices, std::vector<cl_semaphore_properties_khr> properties);

  const Devices& devices() const { return devices_; }
  const std::vector<cl_semaphore_properties_khr>& properties() const { return properties_; }

  /// Whether a signal is complete that no wait has been enqueued for.
  bool is_signalled() const;

  /// The event that the next signal is to set, or that the next wait is to wait for. Until `commit`, it stays the next.
  Ref<UserEvent> next(Operation operation);
  void commit(Operation operation) noexcept;

 private:
  std::size_t& position(Operation operation) { return operation == Operation::kSignal ? signals_ : waits_; }

  const Devices devices_;
  const std::vector<cl_semaphore_properties_khr> properties_;

  mutable std::mutex mutex_;
  std::deque<Ref<UserEvent>> pairs_;  ///< Those that still lack their signal or their wait.
  std::size_t signals_ = 0;           ///< How many of the pairs have it. One of the two counts is zero.
  std::size_t waits_ = 0;
};

}  // namespace weft
