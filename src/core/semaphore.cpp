// Pairs signals with waits.
#include "src/core/semaphore.h"

#include <utility>

namespace weft {

Semaphore::Semaphore(Context& context, Devices devices, std::vector<cl_semaphore_properties_khr> properties)
    : ContextObject(kKind, context), devices_(std::move(devices)), properties_(std::move(properties)) {}

bool Semaphore::is_signalled() const {
  const std::scoped_lock lock(mutex_);
  return signals_ != 0 && pairs_.front()->is_done();
}

Ref<UserEvent> Semaphore::next(Operation operation) {
  const std::scoped_lock lock(mutex_);
  if (position(operation) == pairs_.size()) pairs_.push_back(make_ref<UserEvent>(context()));
  return pairs_[position(operation)];
}

void Semaphore::commit(Operation operation) noexcept {
  const std::scoped_lock lock(mutex_);
  if (position(operation) < pairs_.size()) ++position(operation);
  if (signals_ == 0 || waits_ == 0) return;
  pairs_.pop_front();
  --signals_;
  --waits_;
}

}  // namespace weft
