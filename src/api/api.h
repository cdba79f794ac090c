// The boundary between applications and the core: handles become objects, and failures become codes and messages.
#pragma once

#include <algorithm>
#include <concepts>
#include <span>
#include <type_traits>
#include <vector>

#include "lib/report/trace.h"
#include "lib/support/error.h"
#include "src/core/context.h"
#include "src/core/object.h"

namespace weft::api {

/// Reports the exception being handled to the context of `subject`, if that is a valid handle, and returns its code.
[[gnu::cold]] cl_int report_current_exception(const char* entry_point, const void* subject) noexcept;

/// Runs the body of an entry point that returns a code.
template <typename Body>
cl_int call(const void* subject, const Body& body, const char* entry_point = __builtin_FUNCTION()) noexcept {
  const trace::Span span("api", entry_point);
  try {
    body();
    return CL_SUCCESS;
  } catch (...) {
    return report_current_exception(entry_point, subject);
  }
}

/// Gives the application a reference.
template <typename T>
T::Handle publish(const Ref<T>& object) noexcept {
  object->retain();
  return handle_of(object.get());
}

inline void* publish(void* address) noexcept { return address; }

/// Runs the body of an entry point that returns an address or, from a `Ref`, a handle.
template <typename Body>
auto create(const void* subject, cl_int* error, const Body& body,
            const char* entry_point = __builtin_FUNCTION()) noexcept {
  decltype(publish(body())) result = nullptr;
  const cl_int code = call(subject, [&] { result = publish(body()); }, entry_point);
  if (error) *error = code;
  return result;
}

/// Null unless `handle` is a valid `T`.
template <typename T>
T* find(const void* handle) noexcept {
  Object* object = Object::from_handle(handle);
  if (!object || !object->is(T::kKind)) return nullptr;
  return dynamic_cast<T*>(static_cast<T::Family*>(object));
}

/// `name` is the parameter's, for the message.
template <typename T>
T& get(typename T::Handle handle, const char* name = "the handle", cl_int error = T::kKind.invalid) {
  T* object = find<T>(handle);
  if (!object) [[unlikely]]
    fail(error, "{} is {} {}", name, handle ? "not a valid" : "NULL, not a", T::kName);
  return *object;
}

template <typename T>
T& get_in(const Context& context, typename T::Handle handle, const char* name, cl_int error = T::kKind.invalid) {
  T& object = get<T>(handle, name, error);
  require(&object.context() == &context, CL_INVALID_CONTEXT, "{} belongs to another context", name);
  return object;
}

/// A device that must be one of `devices`.
Device& get_device(const Devices& devices, cl_device_id handle, const char* name = "device");

template <typename T>
cl_int retain(typename T::Handle handle, const char* entry_point = __builtin_FUNCTION()) noexcept {
  return call(handle, [&] { get<T>(handle).retain(); }, entry_point);
}

template <typename T>
cl_int release(typename T::Handle handle, const char* entry_point = __builtin_FUNCTION()) noexcept {
  const auto body = [&] {
    require(get<T>(handle).release(), T::kKind.invalid, "the {} is released more often than it was retained", T::kName);
  };
  return call(handle, body, entry_point);
}

/// An array that is null if and only if it is empty.
template <typename T>
std::span<T> optional_list(cl_uint count, T* items, const char* name, cl_int error = CL_INVALID_VALUE) {
  require((count == 0) == (items == nullptr), error, "{} is {}, but its length is {}", name, items ? "given" : "NULL",
          count);
  return {items, count};
}

template <typename T>
std::span<T> required_list(cl_uint count, T* items, const char* name) {
  require(count != 0 && items, CL_INVALID_VALUE, "{} is NULL or empty", name);
  return {items, count};
}

/// Fills the usual pair of outputs: an array with room for `capacity` items, and the count of all there are.
template <typename Item, typename Items, typename Convert>
void return_list(const Items& items, cl_uint capacity, Item* out, cl_uint* count, const Convert& convert) {
  for (std::size_t i = 0; out && i < std::min<std::size_t>(capacity, items.size()); ++i) out[i] = convert(items[i]);
  if (count) *count = items.size();
}

/// Passes each name and value of a property list to `accept`, which returns false if it knows no such pair. Returns a
/// copy of the list with its terminator, or nothing for a null list.
template <typename T, typename Accept>
std::vector<T> read_properties(const T* list, cl_int error, const Accept& accept) {
  if (!list) return {};
  const T* pair = list;
  for (; *pair != 0; pair += 2) {
    for (const T* earlier = list; earlier != pair; earlier += 2) {
      require(*earlier != *pair, error, "property {:#x} is given twice", *pair);
    }
    require(accept(pair[0], pair[1]), error, "property {:#x} with the value {:#x} is not supported", pair[0], pair[1]);
  }
  return {list, pair + 1};
}

inline void check_callback(bool has_function, const void* data) {
  require(has_function || !data, CL_INVALID_VALUE, "user_data is given, but pfn_notify is NULL");
}

}  // namespace weft::api
