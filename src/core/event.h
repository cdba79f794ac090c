// Events: a status that only falls, and those who listen for it to reach a stage. Nothing here takes a lock.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "src/core/context.h"

namespace weft {

class Event : public Object {
 public:
  using Handle = cl_event;
  using Family = Event;
  static constexpr ObjectKind kKind{CL_INVALID_EVENT};
  static constexpr const char* kName = "event";

  class Listener {
   public:
    /// Gets the stage that it listened for, or the error that ended the event before that. It may only add to
    /// `pending`.
    virtual void notify(cl_int status) noexcept = 0;

    Listener* next_listener = nullptr;

   protected:
    ~Listener() = default;
  };

  cl_command_type type() const { return type_; }
  cl_int status() const { return status_.load(); }
  bool is_done() const { return status() <= CL_COMPLETE; }

  /// Returns false, and does not listen, if the event is already at or past `stage`.
  bool listen(cl_int stage, Listener& listener) noexcept;

  /// Has `callback` called under no lock, as a listener would be, or at once if the stage is past.
  void on(cl_int stage, std::function<void(cl_int)> callback);

  /// Returns the final status.
  cl_int wait() noexcept;

 protected:
  Event(Context& context, cl_command_type type, cl_int status)
      : Object(kKind, &context), status_(status), type_(type) {}

  /// Notifies the listeners of `status` and of the stages before it. The caller then flushes `pending`.
  void advance(cl_int status) noexcept;

  /// Lends the waiting thread to whatever will end the event.
  virtual void assist(const std::atomic<cl_int>& /*status*/) noexcept {}

 private:
  void notify_listeners(cl_int stage, cl_int status) noexcept;

  std::atomic<cl_int> status_;
  const cl_command_type type_;
  std::array<std::atomic<Listener*>, CL_SUBMITTED + 1> listeners_{};  ///< For each stage, the newest first.
};

class UserEvent final : public Event {
 public:
  static constexpr const char* kName = "user event";

  explicit UserEvent(Context& context) : Event(context, CL_COMMAND_USER, CL_SUBMITTED), owner_(context) {}

  /// False if it has been set before.
  bool set(cl_int status) noexcept;

 private:
  const Ref<Context> owner_;
  std::atomic_flag is_set_;
};

}  // namespace weft
