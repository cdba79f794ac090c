// A context, and the base of the objects that keep one alive.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string_view>
#include <vector>

#include "src/core/destructor_callbacks.h"
#include "src/core/device.h"
#include "src/core/shared_memory.h"

namespace weft {

class DeviceQueue;
class Event;
class HostQueue;

class Context final : public Object {
 public:
  using Handle = cl_context;
  using Family = Context;
  static constexpr ObjectKind kKind{CL_INVALID_CONTEXT};
  static constexpr const char* kName = "context";

  struct ErrorCallback {
    void (*function)(const char* message, const void* details, std::size_t size, void* data) = nullptr;
    void* data = nullptr;
  };

  Context(Devices devices, std::vector<cl_context_properties> properties, ErrorCallback error_callback);

  const Devices& devices() const { return devices_; }
  const std::vector<cl_context_properties>& properties() const { return properties_; }
  const ErrorCallback& error_callback() const { return error_callback_; }
  DestructorCallbacks& destructor_callbacks() { return destructor_callbacks_; }

  std::size_t max_allocation_bytes() const { return roomiest_device().info().max_allocation_bytes; }
  Storage allocate(const driver::AllocationRequest& request) const { return {roomiest_device(), request}; }
  SharedMemory& shared_memory() { return shared_memory_; }

  /// Checks the size and the alignment, which may be zero, of an SVM or USM allocation.
  void* allocate_shared(std::size_t size, cl_uint alignment, SharedAllocation::Traits traits);

  /// Any kernel may reach any allocation, so the memory goes only when the commands enqueued so far are done.
  void free_shared(void* address, bool blocking);

  /// A host queue is listed for as long as it exists.
  void add_queue(HostQueue& queue);
  void remove_queue(HostQueue& queue) noexcept;

  Ref<DeviceQueue> default_queue(const Device& device) const;

  /// Returns the default queue of the device of `queue`, which becomes it if there was none or if `replace` is set.
  Ref<DeviceQueue> set_default_queue(DeviceQueue& queue, bool replace);
  void forget_default_queue(const DeviceQueue& queue) noexcept;

 private:
  ~Context() override;

  const Device& roomiest_device() const;

  /// When these are done, so is every command that has been enqueued.
  std::vector<Ref<Event>> last_commands() const;

  DestructorCallbacks destructor_callbacks_;  ///< First, so that they run when all else is freed.
  const Devices devices_;
  const std::vector<cl_context_properties> properties_;
  const ErrorCallback error_callback_;
  SharedMemory shared_memory_;

  mutable std::mutex mutex_;
  std::set<HostQueue*> queues_;
  std::map<const Device*, Ref<DeviceQueue>> default_queues_;
};

class ContextObject : public Object {
 protected:
  ContextObject(const ObjectKind& object_kind, Context& context) : Object(object_kind, &context), owner_(context) {}

 private:
  Ref<Context> owner_;
};

/// Tells the context's callback, if there is one, and the log. `where` names the call or the command that failed.
void report_error(const Context* context, const char* where, cl_int code, std::string_view cause) noexcept;

}  // namespace weft
