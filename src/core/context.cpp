// A context's lists of queues, and the reporting of errors.
#include "src/core/context.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <utility>

#include "lib/report/findings.h"
#include "lib/support/error.h"
#include "lib/support/log.h"
#include "src/core/capabilities.h"
#include "src/core/error_names.h"
#include "src/core/queue.h"

namespace weft {

Context::Context(Devices devices, std::vector<cl_context_properties> properties, ErrorCallback error_callback)
    : Object(kKind, this),
      devices_(std::move(devices)),
      properties_(std::move(properties)),
      error_callback_(error_callback) {}

Context::~Context() = default;

const Device& Context::roomiest_device() const {
  return **std::ranges::max_element(devices_, {},
                                    [](const auto& device) { return device->info().max_allocation_bytes; });
}

void* Context::allocate_shared(std::size_t size, cl_uint alignment, SharedAllocation::Traits traits) {
  require(size != 0 && size <= max_allocation_bytes(), CL_INVALID_BUFFER_SIZE, "size is {}, and must be from 1 to {}",
          size, max_allocation_bytes());
  require(std::popcount(alignment) <= 1 && alignment <= kMaxAlignment, CL_INVALID_VALUE,
          "alignment is {}, not zero or a power of two up to {}", alignment, kMaxAlignment);
  return shared_memory_.add(allocate({.size = size, .alignment = std::max<std::size_t>(alignment, kBaseAlignment)}),
                            std::move(traits));
}

void Context::free_shared(void* address, bool blocking) {
  if (!address) return;
  const Ref<SharedAllocation> allocation = shared_memory_.find(address);
  require(allocation && allocation->storage.data() == address, CL_INVALID_VALUE,
          "the pointer is not the start of an allocation of the context");
  for (const Ref<Event>& command : last_commands()) {
    if (blocking) {
      command->wait();
    } else {
      command->on(CL_COMPLETE, [allocation](cl_int) {});
    }
  }
  shared_memory_.remove(address);
}

void Context::add_queue(HostQueue& queue) {
  const std::scoped_lock lock(mutex_);
  queues_.insert(&queue);
}

void Context::remove_queue(HostQueue& queue) noexcept {
  const std::scoped_lock lock(mutex_);
  queues_.erase(&queue);
}

std::vector<Ref<Event>> Context::last_commands() const {
  std::vector<Ref<Event>> commands;
  const std::scoped_lock lock(mutex_);
  for (const HostQueue* queue : queues_) queue->add_last_commands(commands);
  return commands;
}

Ref<DeviceQueue> Context::default_queue(const Device& device) const {
  const std::scoped_lock lock(mutex_);
  const auto found = default_queues_.find(&device);
  return found == default_queues_.end() ? nullptr : found->second;
}

Ref<DeviceQueue> Context::set_default_queue(DeviceQueue& queue, bool replace) {
  const std::scoped_lock lock(mutex_);
  Ref<DeviceQueue>& current = default_queues_[&queue.device()];
  if (replace || !current) current = Ref(queue);
  return current;
}

void Context::forget_default_queue(const DeviceQueue& queue) noexcept {
  const std::scoped_lock lock(mutex_);
  std::erase_if(default_queues_, [&](const auto& entry) { return entry.second.get() == &queue; });
}

static void report_finding(std::string_view where, cl_int code, const char* message) noexcept try {
  // Asking for a type of device is how an application learns that there is none.
  if (code == CL_DEVICE_NOT_FOUND) return;
  report({.kind = "api-error", .message = message, .subject = fmt::format("{} {}", where, error_name(code))});
} catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): the application still gets the code.
}

void report_error(const Context* context, const char* where, cl_int code, std::string_view cause) noexcept {
  // On the stack, because the error may be that there is no memory.
  std::array<char, 1024> message{};
  std::snprintf(message.data(), message.size(), "%s: %s: %.*s", where, error_name(code), static_cast<int>(cause.size()),
                cause.data());
  log(LogLevel::kErrors, "{}", message.data());
  if (checks(Check::kApi)) report_finding(where, code, message.data());

  // A callback whose own calls fail is not told of them, or it would never return.
  static constinit thread_local bool reporting = false;
  if (!context || !context->error_callback().function || std::exchange(reporting, true)) return;
  context->error_callback().function(message.data(), nullptr, 0, context->error_callback().data);
  reporting = false;
}

}  // namespace weft
