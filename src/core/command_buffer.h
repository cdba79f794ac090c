// Command buffers. Each command is checked, captured and prepared once, as it is recorded. A replay is a single
// command whose steps run in the order of recording, which satisfies every sync-point.
#pragma once

#include <cstddef>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "src/core/launch.h"
#include "src/core/queue.h"

namespace weft {

class CommandBuffer;

struct RecordedWork final : RefCounted {
  explicit RecordedWork(const Queue& queue) : work(queue.context(), queue.device()) {}

  Work work;
};

/// A recorded launch that can be changed. It lasts as long as its command buffer.
class Dispatch final : public Object {
 public:
  using Handle = cl_mutable_command_khr;
  using Family = Dispatch;
  static constexpr ObjectKind kKind{CL_INVALID_MUTABLE_COMMAND_KHR};
  static constexpr const char* kName = "mutable command";

  struct Properties {
    cl_mutable_dispatch_fields_khr updatable = 0;
    std::vector<cl_properties> list;  ///< As it was given, with its terminator.
  };

  struct State {
    Arguments arguments;
    NdRange range;
  };

  Dispatch(CommandBuffer& buffer, Kernel& kernel, Properties properties, const NdRange& range);

  CommandBuffer& buffer() const { return buffer_; }
  Kernel& kernel() const { return *kernel_; }
  const Properties& properties() const { return properties_; }

  /// A copy.
  State state() const;

  /// While an argument is unset, the work has no step, and only holds the others.
  void describe(Work& work, const State& state) const;

 private:
  friend class CommandBuffer;

  CommandBuffer& buffer_;
  const Ref<Kernel> kernel_;
  const Properties properties_;
  State state_;  ///< Under the buffer's lock, like the next.
  std::size_t position_ = 0;
};

class CommandBuffer final : public ContextObject {
 public:
  using Handle = cl_command_buffer_khr;
  using Family = CommandBuffer;
  static constexpr ObjectKind kKind{CL_INVALID_COMMAND_BUFFER_KHR};
  static constexpr const char* kName = "command buffer";

  struct Properties {
    cl_command_buffer_flags_khr flags = 0;
    cl_bitfield asserts = 0;
    std::vector<cl_properties> list;  ///< As it was given, with its terminator.
  };

  using Updates = std::map<Dispatch*, Dispatch::State>;

  CommandBuffer(HostQueue& queue, Properties properties);

  HostQueue& queue() const { return *queue_; }
  const Properties& properties() const { return properties_; }
  cl_command_buffer_state_khr state() const;

  /// Returns the new command's sync-point. `dispatch` is given if the command can be changed.
  cl_sync_point_khr record(const Ref<RecordedWork>& work, std::span<const cl_sync_point_khr> waits,
                           const Ref<Dispatch>& dispatch);

  void finalize();

  /// Makes all the changes or none. Replays that are already enqueued do not see them.
  void update(Updates updates);

  void describe_replay(Work& work) const;

 private:
  friend class Dispatch;

  /// What replays share.
  struct Recording final : RefCounted {
    explicit Recording(std::vector<Ref<RecordedWork>> recorded);

    const std::vector<Ref<RecordedWork>> works;
    std::vector<const driver::Command*> steps;
  };

  const Ref<HostQueue> queue_;
  const Properties properties_;

  mutable std::mutex mutex_;
  std::vector<Ref<RecordedWork>> works_;  ///< Until they are finalized, and move to the recording.
  Ref<Recording> recording_;
  std::vector<Ref<Dispatch>> dispatches_;
  std::size_t incomplete_dispatches_ = 0;
};

}  // namespace weft
