// Events, their callbacks and times, and the commands that only order others.
#include "src/api/enqueue.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

void no_work(Work& /*work*/) {}

void check_events(const Context& context, std::span<const cl_event> handles) {
  for (cl_event handle : handles) get_in<Event>(context, handle, "an entry of event_list");
}

cl_int profiled_stage(cl_profiling_info name) {
  switch (name) {
    case CL_PROFILING_COMMAND_QUEUED: return CL_QUEUED;
    case CL_PROFILING_COMMAND_SUBMIT: return CL_SUBMITTED;
    case CL_PROFILING_COMMAND_START: return CL_RUNNING;
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE: return CL_COMPLETE;
    default: Reply::unknown(name);
  }
}

}  // namespace

extern "C" {

cl_event clCreateUserEvent(cl_context context, cl_int* error) {
  return create(context, error, [&] { return make_ref<UserEvent>(get<Context>(context, "context")); });
}

cl_int clSetUserEventStatus(cl_event handle, cl_int status) {
  return call(handle, [&] {
    UserEvent& event = get<UserEvent>(handle, "event");
    require(status <= CL_COMPLETE, CL_INVALID_VALUE, "execution_status is {}, not CL_COMPLETE or negative", status);
    require(event.set(status), CL_INVALID_OPERATION, "the status of event has been set before");
  });
}

cl_int clRetainEvent(cl_event event) { return retain<Event>(event); }
cl_int clReleaseEvent(cl_event event) { return release<Event>(event); }

cl_int clWaitForEvents(cl_uint count, const cl_event* list) {
  cl_event first = count != 0 && list ? *list : nullptr;
  return call(first, [&] {
    const auto handles = required_list(count, list, "event_list");
    check_events(get<Event>(first, "an entry of event_list").context(), handles);
    // A callback may release its event while this waits for it or for one before it.
    for (cl_event handle : handles) find<Event>(handle)->add_ref();
    cl_int worst = CL_COMPLETE;
    for (cl_event handle : handles) worst = std::min(worst, Ref<Event>::adopt(find<Event>(handle))->wait());
    require(worst == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, "an event ended with status {}", worst);
  });
}

cl_int clSetEventCallback(cl_event handle, cl_int stage, void (*notify)(cl_event, cl_int, void*), void* data) {
  return call(handle, [&] {
    Event& event = get<Event>(handle, "event");
    require(notify, CL_INVALID_VALUE, "pfn_event_notify is NULL");
    require(stage >= CL_COMPLETE && stage <= CL_SUBMITTED, CL_INVALID_VALUE,
            "command_exec_callback_type is {}, not CL_SUBMITTED, CL_RUNNING or CL_COMPLETE", stage);
    event.on(stage, [=](cl_int status) { notify(handle, status, data); });
  });
}

cl_int clGetEventInfo(cl_event handle, cl_event_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Event& event = get<Event>(handle, "event");
    switch (name) {
      case CL_EVENT_COMMAND_QUEUE: {
        const Command* command = find<Command>(handle);
        return reply(handle_of(command ? &command->queue() : nullptr));
      }
      case CL_EVENT_CONTEXT: return reply(event.context());
      case CL_EVENT_COMMAND_TYPE: return reply(event.type());
      case CL_EVENT_COMMAND_EXECUTION_STATUS: return reply(event.status());
      case CL_EVENT_REFERENCE_COUNT: return reply(event.user_count());
      default: Reply::unknown(name);
    }
  });
}

cl_int clGetEventProfilingInfo(cl_event handle, cl_profiling_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    get<Event>(handle, "event");
    const Command& command = get<Command>(handle, "event", CL_PROFILING_INFO_NOT_AVAILABLE);
    require(command.is_profiled(), CL_PROFILING_INFO_NOT_AVAILABLE, "the queue lacks CL_QUEUE_PROFILING_ENABLE");
    require(command.status() == CL_COMPLETE, CL_PROFILING_INFO_NOT_AVAILABLE, "the command is not complete");
    Reply(capacity, value, size)(command.time_of(profiled_stage(name)));
  });
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                                   cl_event* event) {
  return enqueue(queue, CL_COMMAND_MARKER, {wait_count, wait_list, event}, no_work);
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint wait_count, const cl_event* wait_list,
                                    cl_event* event) {
  return enqueue(queue, CL_COMMAND_BARRIER, {wait_count, wait_list, event}, no_work);
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  return enqueue(queue, CL_COMMAND_MARKER, {.result = event},
                 [&](Work&) { require(event, CL_INVALID_VALUE, "event is NULL"); });
}

cl_int clEnqueueBarrier(cl_command_queue queue) { return enqueue(queue, CL_COMMAND_BARRIER, {}, no_work); }

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* list) {
  return enqueue(queue, CL_COMMAND_BARRIER, {count, list},
                 [&](Work& work) { check_events(work.context(), required_list(count, list, "event_list")); });
}

}  // extern "C"
}  // namespace weft::api
