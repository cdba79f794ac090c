// Runs commands, and reports to their jobs.
#include "devices/common/tasks.h"

#include "devices/common/kernel.h"
#include "devices/common/launch_host.h"
#include "lib/report/trace.h"
#include "lib/support/float_modes.h"
#include "weft/opencl.h"

namespace weft::cpu {

sched::Task::Size TransferTask::begin() noexcept {
  constexpr std::uint64_t kBytesPerNanosecond = 16;
  job_.started();
  return {.items = transfer_.pieces(), .nanoseconds = transfer_.bytes() / kBytesPerNanosecond};
}

sched::Task::Size CallTask::begin() noexcept {
  job_.started();
  return {.items = 1};
}

void CallTask::run(std::uint64_t /*first*/, std::uint64_t /*end*/, sched::Arena& /*scratch*/) noexcept {
  call_.function(call_.argument);
}

std::uint64_t LaunchTask::groups() const {
  const auto& count = launch_.range.group_count;
  return count[0] * count[1] * count[2];
}

void LaunchTask::create_host() noexcept {
  const KernelInfo& kernel = shape_.kernel().info();
  if (!kernel.uses_printf && !kernel.uses_device_enqueue) return;
  try {
    host_ = new LaunchHost(device_, job_, launch_, kernel);
  } catch (const std::bad_alloc&) {
    lacks_memory_.store(true, std::memory_order_relaxed);
  }
}

sched::Task::Size LaunchTask::begin() noexcept {
  if (shape_.is_hot()) shape_.kernel().improve_in_background(shape_);
  code_ = &shape_.code_for_next_launch();
  create_host();
  job_.started();
  return {.items = groups(), .nanoseconds = shape_.expected_nanoseconds(groups())};
}

void LaunchTask::run(std::uint64_t first, std::uint64_t end, sched::Arena& scratch) noexcept {
  std::byte* memory = scratch.reserve(code_->scratch.total(launch_.range));
  if (!memory) lacks_memory_.store(true, std::memory_order_relaxed);
  if (lacks_memory_.load(std::memory_order_relaxed)) return;
  const trace::Span span("worker", shape_.kernel().info().name);
  const DefaultFloatModes modes(shape_.kernel().info().flushes_denormals);
  code_->entry(launch_.arguments, host_ ? &host_->range() : &launch_.range, first, end, memory);
}

void LaunchTask::finish(std::uint64_t nanoseconds) noexcept {
  driver::Job& job = host_ ? host_->finish() : job_;
  delete host_;
  if (lacks_memory_.load(std::memory_order_relaxed)) {
    job.finished(CL_OUT_OF_RESOURCES, "the system refused the kernel's local and private memory");
    return;
  }
  shape_.record_run(*code_, groups(), nanoseconds);
  job.finished(0);
}

}  // namespace weft::cpu
