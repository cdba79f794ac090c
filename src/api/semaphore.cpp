// The entry points of cl_khr_semaphore.
#include "src/core/semaphore.h"

#include "src/api/enqueue.h"
#include "src/api/extension_functions.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

using Operation = Semaphore::Operation;

/// Reads a list of devices in the middle of a property list, and leaves `cursor` behind its terminator.
Devices read_devices(const Context& context, const cl_semaphore_properties_khr*& cursor) {
  Devices devices;
  for (; *cursor != CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR; ++cursor) {
    devices.emplace_back(get_device(context.devices(), reinterpret_cast<cl_device_id>(*cursor), "a listed device"));
  }
  ++cursor;
  require(devices.size() == 1, CL_INVALID_DEVICE, "the list of devices has {} entries, not one", devices.size());
  return devices;
}

void enqueue_operation(Operation operation, cl_command_queue queue, std::span<const cl_semaphore_khr> handles,
                       const Events& events) {
  const bool signals = operation == Operation::kSignal;
  const NewCommand command(queue, signals ? CL_COMMAND_SEMAPHORE_SIGNAL_KHR : CL_COMMAND_SEMAPHORE_WAIT_KHR, events);
  require(!handles.empty() && handles.data(), CL_INVALID_VALUE, "sema_objects is NULL or empty");

  std::vector<Ref<Semaphore>> semaphores;
  std::vector<Ref<Event>> awaited;
  for (cl_semaphore_khr handle : handles) {
    Semaphore& semaphore = get_in<Semaphore>(command.work().context(), handle, "an entry of sema_objects");
    require(semaphore.devices().front().get() == &command.work().device(), CL_INVALID_COMMAND_QUEUE,
            "an entry of sema_objects is for another device");
    semaphores.emplace_back(semaphore);
    if (signals) {
      command.command().set_when_done(*semaphore.next(operation));
    } else {
      awaited.emplace_back(semaphore.next(operation));
    }
  }
  // Unlike other commands that do not block, these are refused if they are bound to fail.
  for (cl_event handle : std::span(events.wait_list, events.wait_list ? events.wait_count : 0)) {
    const Event* event = find<Event>(handle);
    require(!event || event->status() >= 0, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
            "an entry of event_wait_list has failed");
  }
  command.commit(awaited);
  for (const Ref<Semaphore>& semaphore : semaphores) semaphore->commit(operation);
}

cl_semaphore_khr clCreateSemaphoreWithPropertiesKHR(cl_context handle, const cl_semaphore_properties_khr* list,
                                                    cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    require(list, CL_INVALID_VALUE, "sema_props is NULL");
    bool has_type = false;
    Devices devices;
    const cl_semaphore_properties_khr* cursor = list;
    while (const cl_semaphore_properties_khr name = *cursor++) {
      if (name == CL_SEMAPHORE_TYPE_KHR && !std::exchange(has_type, true)) {
        require(*cursor++ == CL_SEMAPHORE_TYPE_BINARY_KHR, CL_INVALID_PROPERTY, "the type of semaphore is not binary");
      } else {
        require(name == CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR && devices.empty(), CL_INVALID_PROPERTY,
                "property {:#x} is not supported, or is given twice", name);
        devices = read_devices(context, cursor);
      }
    }
    require(has_type, CL_INVALID_VALUE, "sema_props lacks CL_SEMAPHORE_TYPE_KHR");
    if (devices.empty()) devices = context.devices();
    require(devices.size() == 1, CL_INVALID_PROPERTY, "the context has several devices, and sema_props names none");
    return make_ref<Semaphore>(context, std::move(devices), std::vector(list, cursor));
  });
}

cl_int clEnqueueSignalSemaphoresKHR(cl_command_queue queue, cl_uint count, const cl_semaphore_khr* semaphores,
                                    const cl_semaphore_payload_khr* /*payloads*/, cl_uint wait_count,
                                    const cl_event* wait_list, cl_event* event) {
  return call(queue, [&] {
    enqueue_operation(Operation::kSignal, queue, {semaphores, count}, {wait_count, wait_list, event});
  });
}

cl_int clEnqueueWaitSemaphoresKHR(cl_command_queue queue, cl_uint count, const cl_semaphore_khr* semaphores,
                                  const cl_semaphore_payload_khr* /*payloads*/, cl_uint wait_count,
                                  const cl_event* wait_list, cl_event* event) {
  return call(queue,
              [&] { enqueue_operation(Operation::kWait, queue, {semaphores, count}, {wait_count, wait_list, event}); });
}

cl_int clGetSemaphoreInfoKHR(cl_semaphore_khr handle, cl_semaphore_info_khr name, size_t capacity, void* value,
                             size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Semaphore& semaphore = get<Semaphore>(handle, "sema_object");
    switch (name) {
      case CL_SEMAPHORE_CONTEXT_KHR: return reply(semaphore.context());
      case CL_SEMAPHORE_REFERENCE_COUNT_KHR: return reply(semaphore.user_count());
      case CL_SEMAPHORE_PROPERTIES_KHR: return reply(semaphore.properties());
      case CL_SEMAPHORE_TYPE_KHR: return reply(cl_semaphore_type_khr{CL_SEMAPHORE_TYPE_BINARY_KHR});
      case CL_SEMAPHORE_PAYLOAD_KHR: return reply(cl_semaphore_payload_khr{semaphore.is_signalled()});
      case CL_SEMAPHORE_DEVICE_HANDLE_LIST_KHR: return reply(semaphore.devices());
      default: Reply::unknown(name);
    }
  });
}

// This belongs to cl_khr_external_semaphore, but clients of cl_khr_semaphore alone look it up as well.
cl_int clGetSemaphoreHandleForTypeKHR(cl_semaphore_khr semaphore, cl_device_id device, cl_uint type,
                                      size_t /*capacity*/, void* /*value*/, size_t* /*size*/) {
  return call(semaphore, [&] {
    get_device(get<Semaphore>(semaphore, "sema_object").devices(), device);
    fail(CL_INVALID_VALUE, "the semaphore was not made for export as handle type {:#x}", type);
  });
}

cl_int clRetainSemaphoreKHR(cl_semaphore_khr semaphore) { return retain<Semaphore>(semaphore); }
cl_int clReleaseSemaphoreKHR(cl_semaphore_khr semaphore) { return release<Semaphore>(semaphore); }

}  // namespace

ExtensionFunctions semaphore_functions() {
  return {
      WEFT_EXTENSION_FUNCTION(clCreateSemaphoreWithPropertiesKHR),
      WEFT_EXTENSION_FUNCTION(clEnqueueSignalSemaphoresKHR),
      WEFT_EXTENSION_FUNCTION(clEnqueueWaitSemaphoresKHR),
      WEFT_EXTENSION_FUNCTION(clGetSemaphoreInfoKHR),
      WEFT_EXTENSION_FUNCTION(clGetSemaphoreHandleForTypeKHR),
      WEFT_EXTENSION_FUNCTION(clRetainSemaphoreKHR),
      WEFT_EXTENSION_FUNCTION(clReleaseSemaphoreKHR),
  };
}

}  // namespace weft::api
