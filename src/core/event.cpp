// The lists of listeners. A list is closed, after the status is stored, by swapping a mark in for it.
#include "src/core/event.h"

#include <algorithm>
#include <utility>

#include "src/core/pending.h"

namespace weft {
namespace {

struct ClosedMark final : Event::Listener {
  void notify(cl_int /*status*/) noexcept override {}
};
constinit ClosedMark closed;

class Callback final : public Event::Listener, public pending::Task {
 public:
  Callback(Event& event, std::function<void(cl_int)> function) : event_(event), function_(std::move(function)) {}

  void notify(cl_int status) noexcept override {
    status_ = status;
    pending::add_callback(*this);
  }

  void run() noexcept override {
    function_(status_);
    delete this;
  }

 private:
  const Ref<Event> event_;
  const std::function<void(cl_int)> function_;
  cl_int status_ = CL_COMPLETE;
};

}  // namespace

bool Event::listen(cl_int stage, Listener& listener) noexcept {
  if (status() <= stage) return false;
  Listener* newest = listeners_[stage].load(std::memory_order_acquire);
  do {
    if (newest == &closed) return false;
    listener.next_listener = newest;
  } while (!listeners_[stage].compare_exchange_weak(newest, &listener, std::memory_order_acq_rel));
  return true;
}

void Event::on(cl_int stage, std::function<void(cl_int)> callback) {
  auto* listener = new Callback(*this, std::move(callback));
  if (listen(stage, *listener)) return;
  const cl_int now = status();
  listener->notify(now < 0 ? now : stage);
  pending::flush();
}

cl_int Event::wait() noexcept {
  if (is_done()) return status();
  const pending::BlockingScope blocking;
  assist(status_);
  for (cl_int seen = status(); seen > CL_COMPLETE; seen = status()) status_.wait(seen);
  return status();
}

void Event::advance(cl_int status) noexcept {
  const cl_int before = status_.exchange(status);
  if (status <= CL_COMPLETE) status_.notify_all();
  for (cl_int stage = before - 1; stage >= std::max(status, CL_COMPLETE); --stage) {
    notify_listeners(stage, status < 0 ? status : stage);
  }
}

void Event::notify_listeners(cl_int stage, cl_int status) noexcept {
  Listener* oldest = nullptr;
  for (Listener* listener = listeners_[stage].exchange(&closed, std::memory_order_acq_rel); listener;) {
    Listener* older = std::exchange(listener->next_listener, oldest);
    oldest = std::exchange(listener, older);
  }
  // A listener may be gone as soon as it is notified.
  while (oldest) std::exchange(oldest, oldest->next_listener)->notify(status);
}

bool UserEvent::set(cl_int status) noexcept {
  if (is_set_.test_and_set()) return false;
  // A thread that sees the new status may release the event before its listeners have been told.
  const Ref<Event> alive(*this);
  advance(status);
  pending::flush();
  return true;
}

}  // namespace weft
