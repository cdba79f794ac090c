// Makes, describes and waits for command queues.
#include "src/core/queue.h"

#include <optional>

#include "src/api/api.h"
#include "src/api/reply.h"
#include "src/core/capabilities.h"

namespace weft::api {
namespace {

void check_host_properties(cl_command_queue_properties properties) {
  require(!(properties & ~kHostQueueProperties), CL_INVALID_VALUE, "{:#x} are not properties of a host queue",
          properties & ~kHostQueueProperties);
}

Ref<Queue> make_device_queue(Context& context, Device& device, const Queue::Description& description,
                             cl_queue_properties size) {
  const cl_command_queue_properties properties = description.properties;
  check_host_properties(properties & ~(CL_QUEUE_ON_DEVICE | CL_QUEUE_ON_DEVICE_DEFAULT));
  require(properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_INVALID_VALUE, "a device queue must be out of order");
  require(supports("__opencl_c_device_enqueue"), CL_INVALID_QUEUE_PROPERTIES, "the device has no queues of its own");
  require(size <= kMaxDeviceQueueBytes, CL_INVALID_VALUE, "CL_QUEUE_SIZE is {}, above the limit of {}", size,
          kMaxDeviceQueueBytes);
  auto queue = make_ref<DeviceQueue>(context, device, description, size ? size : kPreferredDeviceQueueBytes);
  return properties & CL_QUEUE_ON_DEVICE_DEFAULT ? context.set_default_queue(*queue, false) : queue;
}

void reply_queue_info(const Queue& queue, cl_command_queue_info name, const Reply& reply) {
  switch (name) {
    case CL_QUEUE_CONTEXT: return reply(queue.context());
    case CL_QUEUE_DEVICE: return reply(queue.device());
    case CL_QUEUE_REFERENCE_COUNT: return reply(queue.user_count());
    case CL_QUEUE_PROPERTIES: return reply(queue.properties());
    case CL_QUEUE_PROPERTIES_ARRAY: return reply(queue.property_list());
    case CL_QUEUE_DEVICE_DEFAULT: return reply(handle_of(queue.context().default_queue(queue.device()).get()));
    case CL_QUEUE_SIZE:
      return reply(static_cast<cl_uint>(get<DeviceQueue>(handle_of(&queue), "command_queue").storage().size()));
    default: Reply::unknown(name);
  }
}

}  // namespace

extern "C" {

cl_command_queue clCreateCommandQueue(cl_context handle, cl_device_id device, cl_command_queue_properties properties,
                                      cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    check_host_properties(properties);
    return make_ref<HostQueue>(context, get_device(context.devices(), device), Queue::Description{properties});
  });
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context handle, cl_device_id device_handle,
                                                    const cl_queue_properties* list, cl_int* error) {
  return create(handle, error, [&]() -> Ref<Queue> {
    Context& context = get<Context>(handle, "context");
    Device& device = get_device(context.devices(), device_handle);
    Queue::Description description;
    std::optional<cl_queue_properties> size;
    description.property_list = read_properties(list, CL_INVALID_VALUE, [&](auto name, auto value) {
      if (name == CL_QUEUE_PROPERTIES) description.properties = value;
      if (name == CL_QUEUE_SIZE) size = value;
      return name == CL_QUEUE_PROPERTIES || name == CL_QUEUE_SIZE;
    });
    if (description.properties & CL_QUEUE_ON_DEVICE) {
      return make_device_queue(context, device, description, size.value_or(0));
    }
    check_host_properties(description.properties);
    require(!size, CL_INVALID_VALUE, "CL_QUEUE_SIZE is given for a host queue");
    return make_ref<HostQueue>(context, device, std::move(description));
  });
}

cl_int clSetDefaultDeviceCommandQueue(cl_context handle, cl_device_id device_handle, cl_command_queue queue_handle) {
  return call(handle, [&] {
    Context& context = get<Context>(handle, "context");
    const Device& device = get_device(context.devices(), device_handle);
    require(supports("__opencl_c_device_enqueue"), CL_INVALID_OPERATION, "the device has no queues of its own");
    DeviceQueue& queue = get<DeviceQueue>(queue_handle, "command_queue");
    require(&queue.context() == &context && &queue.device() == &device, CL_INVALID_COMMAND_QUEUE,
            "command_queue belongs to another context or device");
    context.set_default_queue(queue, true);
  });
}

cl_int clSetCommandQueueProperty(cl_command_queue handle, cl_command_queue_properties properties, cl_bool enable,
                                 cl_command_queue_properties* old_properties) {
  return call(handle, [&] {
    HostQueue& queue = get<HostQueue>(handle, "command_queue");
    check_host_properties(properties);
    const cl_command_queue_properties before = queue.change_properties(properties, enable);
    if ((before ^ queue.properties()) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) queue.finish();
    if (old_properties) *old_properties = before;
  });
}

cl_int clRetainCommandQueue(cl_command_queue queue) { return retain<Queue>(queue); }
cl_int clReleaseCommandQueue(cl_command_queue queue) { return release<Queue>(queue); }

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name, size_t capacity, void* value,
                             size_t* size) {
  return call(queue, [&] { reply_queue_info(get<Queue>(queue, "command_queue"), name, {capacity, value, size}); });
}

// A command goes to its device as soon as it is ready, so there is nothing to flush.
cl_int clFlush(cl_command_queue queue) {
  return call(queue, [&] { get<HostQueue>(queue, "command_queue"); });
}

cl_int clFinish(cl_command_queue queue) {
  return call(queue, [&] { get<HostQueue>(queue, "command_queue").finish(); });
}

}  // extern "C"
}  // namespace weft::api
