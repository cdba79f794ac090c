// Records, changes and replays command buffers.
#include "src/core/command_buffer.h"

#include <utility>

#include "lib/support/error.h"

namespace weft {

Dispatch::Dispatch(CommandBuffer& buffer, Kernel& kernel, Properties properties, const NdRange& range)
    : Object(kKind, &buffer.context()),
      buffer_(buffer),
      kernel_(kernel),
      properties_(std::move(properties)),
      state_{kernel.arguments(), range} {}

Dispatch::State Dispatch::state() const {
  const std::scoped_lock lock(buffer_.mutex_);
  return state_;
}

void Dispatch::describe(Work& work, const State& state) const {
  if (state.arguments.is_complete() || !(properties_.updatable & CL_MUTABLE_DISPATCH_ARGUMENTS_KHR)) {
    describe_launch(work, *kernel_, state.arguments, state.range);
  } else if (!state.range.is_empty()) {
    choose_group_size(kernel_->code_for(work.device()), state.range);
  }
  if (work.steps().empty()) {
    driver::Launch unused;
    state.arguments.capture(work, unused);
  }
}

CommandBuffer::Recording::Recording(std::vector<Ref<RecordedWork>> recorded) : works(std::move(recorded)) {
  for (const Ref<RecordedWork>& one : works)
    steps.insert(steps.end(), one->work.steps().begin(), one->work.steps().end());
}

CommandBuffer::CommandBuffer(HostQueue& queue, Properties properties)
    : ContextObject(kKind, queue.context()), queue_(queue), properties_(std::move(properties)) {}

cl_command_buffer_state_khr CommandBuffer::state() const {
  const std::scoped_lock lock(mutex_);
  if (!recording_) return CL_COMMAND_BUFFER_STATE_RECORDING_KHR;
  return incomplete_dispatches_ == 0 ? CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR : CL_COMMAND_BUFFER_STATE_FINALIZED_KHR;
}

cl_sync_point_khr CommandBuffer::record(const Ref<RecordedWork>& work, std::span<const cl_sync_point_khr> waits,
                                        const Ref<Dispatch>& dispatch) {
  const std::scoped_lock lock(mutex_);
  require(!recording_, CL_INVALID_OPERATION, "command_buffer has been finalized");
  for (const cl_sync_point_khr point : waits) {
    require(point != 0 && point <= works_.size(), CL_INVALID_SYNC_POINT_WAIT_LIST_KHR,
            "sync-point {} is not that of a command in the buffer", point);
  }
  works_.push_back(work);
  if (dispatch) {
    try {
      dispatches_.push_back(dispatch);
    } catch (...) {
      works_.pop_back();
      throw;
    }
    dispatch->position_ = works_.size() - 1;
    if (!dispatch->state_.arguments.is_complete()) ++incomplete_dispatches_;
  }
  return works_.size();
}

void CommandBuffer::finalize() {
  const std::scoped_lock lock(mutex_);
  require(!recording_, CL_INVALID_OPERATION, "command_buffer has already been finalized");
  recording_ = make_ref<Recording>(works_);
  works_.clear();
}

void CommandBuffer::update(Updates updates) {
  // These outlive the lock, since the last reference to a memory object runs the application's callbacks.
  std::map<const Dispatch*, Ref<RecordedWork>> changed;
  Ref<Recording> replaced;
  for (const auto& [dispatch, state] : updates) {
    dispatch->describe((changed[dispatch] = make_ref<RecordedWork>(*queue_))->work, state);
  }

  const std::scoped_lock lock(mutex_);
  std::vector<Ref<RecordedWork>> works = recording_->works;
  for (const auto& [dispatch, work] : changed) works[dispatch->position_] = work;
  replaced = std::exchange(recording_, make_ref<Recording>(std::move(works)));
  for (auto& [dispatch, state] : updates) {
    if (!dispatch->state_.arguments.is_complete() && state.arguments.is_complete()) --incomplete_dispatches_;
    std::swap(dispatch->state_, state);
  }
}

void CommandBuffer::describe_replay(Work& work) const {
  const std::scoped_lock lock(mutex_);
  require(recording_, CL_INVALID_OPERATION, "command_buffer has not been finalized");
  require(incomplete_dispatches_ == 0, CL_INVALID_OPERATION, "{} launches in command_buffer have unset arguments",
          incomplete_dispatches_);
  work.hold(*recording_);
  work.set_steps(recording_->steps);
}

}  // namespace weft
