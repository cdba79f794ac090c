// Command queues. A host queue has no thread and holds nothing back: it only adds the dependencies that its order
// implies.
#pragma once

#include <atomic>
#include <mutex>
#include <span>
#include <vector>

#include "src/core/command.h"
#include "src/core/context.h"
#include "src/core/storage.h"

namespace weft {

class Queue : public ContextObject {
 public:
  using Handle = cl_command_queue;
  using Family = Queue;
  static constexpr ObjectKind kKind{CL_INVALID_COMMAND_QUEUE};
  static constexpr const char* kName = "command queue";

  struct Description {
    cl_command_queue_properties properties = 0;
    std::vector<cl_queue_properties> property_list;  ///< As it was given, with its terminator.
  };

  Device& device() const { return *device_; }
  cl_command_queue_properties properties() const { return properties_.load(std::memory_order_relaxed); }
  const std::vector<cl_queue_properties>& property_list() const { return property_list_; }

  /// Returns the properties as they were.
  cl_command_queue_properties change_properties(cl_command_queue_properties bits, bool enable) {
    return enable ? properties_.fetch_or(bits) : properties_.fetch_and(~bits);
  }

 protected:
  Queue(Context& context, Device& device, Description description);

 private:
  const Ref<Device> device_;
  std::atomic<cl_command_queue_properties> properties_;
  const std::vector<cl_queue_properties> property_list_;
};

class HostQueue final : public Queue {
 public:
  static constexpr const char* kName = "host command queue";

  HostQueue(Context& context, Device& device, Description description);

  /// If this throws, the command has not been enqueued.
  void enqueue(Command& command, std::span<Event* const> wait_list);

  void finish();

  /// When these are done, so is all that has been enqueued.
  void add_last_commands(std::vector<Ref<Event>>& commands) const;

  /// The queue and its last commands keep each other alive. Once the application has released it, each command that
  /// completes calls this.
  void forget_finished() noexcept;

 private:
  ~HostQueue() override;

  void on_last_release() noexcept override { forget_finished(); }
  void make_room_for_unordered();

  alignas(64) mutable std::mutex mutex_;  ///< Away from the reference counts, which workers write.
  Ref<Command> barrier_;                  ///< Every new command follows it. In order, it is the last one.
  std::vector<Ref<Command>> unordered_;   ///< Those that no later command is known to follow.
};

class DeviceQueue final : public Queue {
 public:
  static constexpr const char* kName = "device command queue";

  DeviceQueue(Context& context, Device& device, Description description, cl_uint size);

  const Storage& storage() const { return storage_; }
  bool write_argument(const ArgumentInfo& argument, std::byte* slot) const override;

 private:
  void on_last_release() noexcept override { context().forget_default_queue(*this); }

  const Storage storage_;
};

}  // namespace weft
