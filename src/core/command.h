// A command in a queue: its event, its place in the graph of dependencies, and the job that the driver sees.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <span>

#include "src/core/event.h"
#include "src/core/pending.h"
#include "src/core/work.h"

namespace weft {

class HostQueue;

class Command final : public Event, private driver::Job, private pending::Task {
 public:
  static constexpr const char* kName = "command's event";

  /// The stages before `CL_COMPLETE` are recorded only if `is_observed`: only then does the application get the event.
  Command(HostQueue& queue, cl_command_type type, bool is_observed);

  /// Commands are made and destroyed at a high rate and on different threads, so their memory is recycled.
  static void* operator new(std::size_t size);
  static void operator delete(void* block) noexcept;

  HostQueue& queue() const { return *queue_; }
  Work& work() { return work_; }

  bool is_profiled() const { return is_profiled_; }

  /// When the command reached `stage`, if it is profiled and complete.
  cl_ulong time_of(cl_int stage) const { return times_[stage]; }

  /// Gives `event` the command's final status, just before the command's own event has it.
  void set_when_done(UserEvent& event);

  /// Makes room for `count` calls of `follow` and `depend_on`, after which nothing can fail.
  void reserve_dependencies(std::size_t count);

  /// The command waits for `event`, and fails if that does. It makes a difference only if the event has already failed:
  /// a queue stays usable after a failure, but a wait list does not.
  void follow(Event& event) noexcept;
  void depend_on(Event& event) noexcept;

  /// Lets the command run when its dependencies are met. It keeps itself alive until it is done.
  void release_to_run() noexcept;

 private:
  struct Dependency final : Listener {
    void notify(cl_int status) noexcept override { command->meet_dependency(status); }

    Command* command = nullptr;
  };

  struct Signal {
    UserEvent* event;
    const Signal* next;
  };

  ~Command() override;

  void meet_dependency(cl_int status) noexcept;
  void reach(cl_int stage) noexcept;
  void complete() noexcept;
  void trace_step() const noexcept;

  void run() noexcept override;
  void started() noexcept override;
  void finished(cl_int status, std::string_view message) noexcept override;
  void assist(const std::atomic<cl_int>& status) noexcept override;

  const Ref<HostQueue> queue_;
  const bool is_observed_;
  const bool is_profiled_;
  std::atomic<cl_int> outcome_{CL_COMPLETE};
  std::atomic<std::size_t> unmet_{1};  ///< Dependencies, and one more until `release_to_run`.
  std::size_t next_step_ = 0;
  Dependency* unused_dependency_ = nullptr;
  const Signal* signals_ = nullptr;
  std::array<cl_ulong, CL_QUEUED + 1> times_{};
  std::uint64_t step_began_ = 0;  ///< Only while tracing.
  Work work_;
};

}  // namespace weft
