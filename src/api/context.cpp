// Makes and describes contexts.
#include "src/api/api.h"
#include "src/api/platform.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

using Notify = decltype(Context::ErrorCallback::function);

std::vector<cl_context_properties> checked_properties(const cl_context_properties* list) {
  return read_properties(list, CL_INVALID_PROPERTY, [](cl_context_properties name, cl_context_properties value) {
    if (name == CL_CONTEXT_INTEROP_USER_SYNC) return value == CL_FALSE || value == CL_TRUE;
    if (name != CL_CONTEXT_PLATFORM) return false;
    require(value == reinterpret_cast<cl_context_properties>(handle_of(&Platform::instance())), CL_INVALID_PLATFORM,
            "CL_CONTEXT_PLATFORM is not Weft's platform");
    return true;
  });
}

}  // namespace

extern "C" {

cl_context clCreateContext(const cl_context_properties* list, cl_uint count, const cl_device_id* handles, Notify notify,
                           void* data, cl_int* error) {
  return create(nullptr, error, [&] {
    auto properties = checked_properties(list);
    check_callback(notify, data);
    Devices devices;
    for (cl_device_id handle : required_list(count, handles, "devices")) {
      Ref device(get<Device>(handle, "an entry of devices"));
      if (std::ranges::count(devices, device) == 0) devices.push_back(std::move(device));
    }
    return make_ref<Context>(std::move(devices), std::move(properties), Context::ErrorCallback{notify, data});
  });
}

cl_context clCreateContextFromType(const cl_context_properties* list, cl_device_type type, Notify notify, void* data,
                                   cl_int* error) {
  return create(nullptr, error, [&] {
    auto properties = checked_properties(list);
    check_callback(notify, data);
    return make_ref<Context>(devices_of_type(type), std::move(properties), Context::ErrorCallback{notify, data});
  });
}

cl_int clRetainContext(cl_context context) { return retain<Context>(context); }
cl_int clReleaseContext(cl_context context) { return release<Context>(context); }

cl_int clGetContextInfo(cl_context handle, cl_context_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Context& context = get<Context>(handle, "context");
    switch (name) {
      case CL_CONTEXT_REFERENCE_COUNT: return reply(context.user_count());
      case CL_CONTEXT_NUM_DEVICES: return reply(static_cast<cl_uint>(context.devices().size()));
      case CL_CONTEXT_DEVICES: return reply(context.devices());
      case CL_CONTEXT_PROPERTIES: return reply(context.properties());
      default: Reply::unknown(name);
    }
  });
}

cl_int clSetContextDestructorCallback(cl_context handle, void (*notify)(cl_context, void*), void* data) {
  return call(handle, [&] {
    Context& context = get<Context>(handle, "context");
    require(notify, CL_INVALID_VALUE, "pfn_notify is NULL");
    context.destructor_callbacks().add([=] { notify(handle, data); });
  });
}

}  // extern "C"
}  // namespace weft::api
