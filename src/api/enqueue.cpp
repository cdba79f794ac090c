// Checks wait lists, and enqueues.
#include "src/api/enqueue.h"

namespace weft::api {

NewCommand::NewCommand(cl_command_queue queue, cl_command_type type, const Events& events)
    : events_(events),
      command_(make_ref<Command>(get<HostQueue>(queue, "command_queue"), type, events.result != nullptr)) {}

void NewCommand::commit(std::span<const Ref<Event>> others) const {
  const auto handles =
      optional_list(events_.wait_count, events_.wait_list, "event_wait_list", CL_INVALID_EVENT_WAIT_LIST);
  std::span<Event*> wait_list;
  if (!handles.empty() || !others.empty()) wait_list = work().allocate<Event*>(handles.size() + others.size());
  const auto to_event = [&](cl_event handle) {
    return &get_in<Event>(command_->context(), handle, "an entry of event_wait_list", CL_INVALID_EVENT_WAIT_LIST);
  };
  std::ranges::transform(others, std::ranges::transform(handles, wait_list.begin(), to_event).out, &Ref<Event>::get);

  command_->queue().enqueue(*command_, wait_list);
  if (events_.blocking) {
    const cl_int status = command_->wait();
    require(status == CL_COMPLETE, status, "the command, or one that it waited for, failed");
  }
  if (events_.result) *events_.result = publish(command_);
}

}  // namespace weft::api
