// Takes a command from queued to complete.
#include "src/core/command.h"

#include <utility>

#include "lib/report/trace.h"
#include "lib/support/clock.h"
#include "src/core/block_pool.h"
#include "src/core/queue.h"

namespace weft {
namespace {

constinit BlockPool<sizeof(Command)> pool;

}  // namespace

void* Command::operator new(std::size_t /*size*/) { return pool.take(); }
void Command::operator delete(void* block) noexcept { pool.give_back(block); }

Command::Command(HostQueue& queue, cl_command_type type, bool is_observed)
    : Event(queue.context(), type, CL_QUEUED),
      queue_(queue),
      is_observed_(is_observed),
      is_profiled_(is_observed && (queue.properties() & CL_QUEUE_PROFILING_ENABLE)),
      work_(queue.context(), queue.device()) {}

Command::~Command() = default;

void Command::set_when_done(UserEvent& event) {
  work_.hold(event);
  signals_ = &(work_.allocate<Signal>(1)[0] = {&event, signals_});
}

void Command::reserve_dependencies(std::size_t count) { unused_dependency_ = work_.allocate<Dependency>(count).data(); }

void Command::follow(Event& event) noexcept {
  if (event.is_done()) return;
  Dependency& dependency = *unused_dependency_++;
  dependency.command = this;
  unmet_.fetch_add(1, std::memory_order_relaxed);
  if (!event.listen(CL_COMPLETE, dependency)) meet_dependency(event.status());
}

void Command::depend_on(Event& event) noexcept {
  follow(event);
  if (event.status() < 0) outcome_.store(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, std::memory_order_relaxed);
}

void Command::release_to_run() noexcept {
  if (is_profiled_) times_[CL_QUEUED] = monotonic_nanoseconds();
  add_ref();
  meet_dependency(CL_COMPLETE);
  pending::flush();
}

// A command that is bound to fail still waits for its other dependencies, so that those behind it stay in order.
void Command::meet_dependency(cl_int status) noexcept {
  if (status < 0) outcome_.store(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, std::memory_order_relaxed);
  if (unmet_.fetch_sub(1, std::memory_order_acq_rel) == 1) pending::add_step(*this);
}

void Command::reach(cl_int stage) noexcept {
  if (!is_observed_ || status() <= stage) return;
  if (is_profiled_) times_[stage] = monotonic_nanoseconds();
  advance(stage);
}

// Runs when the dependencies are met, and again after each step.
void Command::run() noexcept {
  if (outcome_.load(std::memory_order_relaxed) < 0) return complete();
  reach(CL_SUBMITTED);
  if (next_step_ == work_.steps().size()) {
    reach(CL_RUNNING);
    return complete();
  }
  command = work_.steps()[next_step_++];
  // The job may finish, and the last reference to a part of a device go, before `submit` has returned.
  Device& device = work_.device();
  const Ref<Device> part(device.parent() ? &device : nullptr);
  device.driver().submit(*this);
}

void Command::trace_step() const noexcept {
  const auto* launch = std::get_if<driver::Launch>(command);
  const char* other = std::holds_alternative<driver::Copy>(*command)   ? "copy"
                      : std::holds_alternative<driver::Fill>(*command) ? "fill"
                                                                       : "call";
  const std::string_view name =
      launch ? std::string_view(launch->program->module().kernels[launch->kernel].name) : other;
  trace::add(launch ? "kernel" : "command", name, step_began_, monotonic_nanoseconds(), queue_.get());
}

void Command::started() noexcept {
  if (trace::enabled) step_began_ = monotonic_nanoseconds();
  if (!is_observed_) return;
  reach(CL_RUNNING);
  pending::flush();
}

void Command::finished(cl_int status, std::string_view message) noexcept {
  if (trace::enabled) trace_step();
  if (status < 0) {
    outcome_.store(status, std::memory_order_relaxed);
    report_error(&context(), "a command failed", status, message);
  }
  pending::add_step(*this);
  pending::flush();
}

void Command::complete() noexcept {
  if (is_profiled_) times_[CL_COMPLETE] = monotonic_nanoseconds();
  const cl_int outcome = outcome_.load(std::memory_order_relaxed);
  for (const Signal* signal = signals_; signal; signal = signal->next) signal->event->set(outcome);
  // Before the event ends, so that memory that is released after waiting for it is free when the release returns.
  work_.let_go();
  advance(outcome);
  if (queue_->user_count() == 0) queue_->forget_finished();
  drop_ref();
}

void Command::assist(const std::atomic<cl_int>& status) noexcept { work_.device().driver().assist(status); }

}  // namespace weft
