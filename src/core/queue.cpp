// Orders a queue's commands, at a constant amortised cost for each.
#include "src/core/queue.h"

#include <cstring>
#include <utility>

namespace weft {
namespace {

bool is_done(const Ref<Command>& command) { return command->is_done(); }

}  // namespace

Queue::Queue(Context& context, Device& device, Description description)
    : ContextObject(kKind, context),
      device_(device),
      properties_(description.properties),
      property_list_(std::move(description.property_list)) {}

HostQueue::HostQueue(Context& context, Device& device, Description description)
    : Queue(context, device, std::move(description)) {
  context.add_queue(*this);
}

HostQueue::~HostQueue() { context().remove_queue(*this); }

void HostQueue::enqueue(Command& command, std::span<Event* const> wait_list) {
  const bool in_order = !(properties() & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  const bool is_barrier = in_order || command.type() == CL_COMMAND_BARRIER;
  const bool follows_all = in_order || (wait_list.empty() && (is_barrier || command.type() == CL_COMMAND_MARKER));

  // Applications do release a user event, and set it afterwards, while commands wait for it.
  for (const Event* event : wait_list) {
    if (event->type() == CL_COMMAND_USER) command.work().hold(*event);
  }
  {
    const std::scoped_lock lock(mutex_);
    command.reserve_dependencies(wait_list.size() + 1 + (follows_all ? unordered_.size() : 0));
    if (!is_barrier) make_room_for_unordered();

    if (barrier_) command.follow(*barrier_);
    if (follows_all) {
      for (const Ref<Command>& earlier : unordered_) command.follow(*earlier);
      unordered_.clear();
    }
    if (is_barrier) {
      barrier_ = Ref(command);
    } else {
      unordered_.emplace_back(command);
    }
  }
  for (Event* event : wait_list) command.depend_on(*event);
  command.release_to_run();
}

void HostQueue::make_room_for_unordered() {
  if (unordered_.size() < unordered_.capacity()) return;
  std::erase_if(unordered_, is_done);
  unordered_.reserve(2 * unordered_.size() + 16);
}

void HostQueue::finish() {
  std::unique_lock lock(mutex_);
  const Ref<Command> barrier = barrier_;
  std::erase_if(unordered_, is_done);
  const std::vector<Ref<Command>> unordered = unordered_;
  lock.unlock();

  if (barrier) barrier->wait();
  for (const Ref<Command>& command : unordered) command->wait();
}

void HostQueue::add_last_commands(std::vector<Ref<Event>>& commands) const {
  const std::scoped_lock lock(mutex_);
  if (barrier_ && !barrier_->is_done()) commands.emplace_back(barrier_);
  for (const Ref<Command>& command : unordered_) {
    if (!command->is_done()) commands.emplace_back(command);
  }
}

// Stopping at the last unfinished command keeps this cheap, and that command will call again.
void HostQueue::forget_finished() noexcept {
  const std::scoped_lock lock(mutex_);
  if (barrier_ && barrier_->is_done()) barrier_ = nullptr;
  while (!unordered_.empty() && unordered_.back()->is_done()) unordered_.pop_back();
}

DeviceQueue::DeviceQueue(Context& context, Device& device, Description description, cl_uint size)
    : Queue(context, device, std::move(description)),
      storage_(device, {.kind = driver::AllocationRequest::Kind::kDeviceQueue, .size = size}) {}

bool DeviceQueue::write_argument(const ArgumentInfo& argument, std::byte* slot) const {
  if (argument.kind != ArgumentKind::kQueue) return false;
  const void* address = storage_.data();
  std::memcpy(slot, static_cast<const void*>(&address), sizeof address);
  return true;
}

}  // namespace weft
