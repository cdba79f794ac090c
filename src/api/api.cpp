// Turns exceptions into error codes.
#include "src/api/api.h"

#include <new>
#include <stdexcept>

namespace weft::api {

cl_int report_current_exception(const char* entry_point, const void* subject) noexcept {
  const auto report = [&](cl_int code, const char* cause) {
    const Object* object = Object::from_handle(subject);
    report_error(object && object->has_context() ? &object->context() : nullptr, entry_point, code, cause);
    return code;
  };
  try {
    throw;
  } catch (const Error& error) {
    return report(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    return report(CL_OUT_OF_HOST_MEMORY, "the system has no memory left");
  } catch (const std::length_error&) {
    return report(CL_OUT_OF_HOST_MEMORY, "a size is beyond what can be allocated");
  } catch (const std::exception& error) {
    return report(CL_OUT_OF_RESOURCES, error.what());
  }
}

Device& get_device(const Devices& devices, cl_device_id handle, const char* name) {
  Device& device = get<Device>(handle, name);
  require(std::ranges::count(devices, &device, &Ref<Device>::get) != 0, CL_INVALID_DEVICE,
          "{} is not one of the object's devices", name);
  return device;
}

}  // namespace weft::api
