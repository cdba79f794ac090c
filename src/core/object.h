// What every OpenCL object has: a handle that the loader can dispatch on, and two reference counts.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "lib/support/ref.h"
#include "src/core/leaks.h"
#include "weft/opencl.h"

namespace weft {

class Context;
struct ArgumentInfo;

/// Defined by the API layer.
struct DispatchTable;
extern const DispatchTable kDispatchTable;

/// There is one of these for each type of handle, and its address is the tag that handles are checked by.
struct ObjectKind {
  cl_int invalid;  ///< The error for a handle of another kind.
};

/// What a handle points to.
struct HandleHeader {
  const DispatchTable* dispatch = &kDispatchTable;
  const ObjectKind* volatile kind = nullptr;  ///< Volatile, so that the destructor's store is not dropped as dead.
};

/// `Ref`s are the runtime's count. The application's count is separate, and holds one `Ref` while it is not zero.
///
/// A class that has a type of handle to itself declares `Handle`, `kKind`, and itself as `Family`. It and each subclass
/// that the API asks for declare `kName`, for messages.
class Object : public RefCounted, private HandleHeader {
 public:
  /// The object behind a handle, or null if the handle is null, another vendor's or (as far as can be told) stale.
  static Object* from_handle(const void* handle) noexcept {
    auto* header = static_cast<HandleHeader*>(const_cast<void*>(handle));
    return header && header->dispatch == &kDispatchTable && header->kind ? static_cast<Object*>(header) : nullptr;
  }

  void* raw_handle() const noexcept { return const_cast<HandleHeader*>(static_cast<const HandleHeader*>(this)); }
  bool is(const ObjectKind& wanted) const noexcept { return kind == &wanted; }

  /// All but platforms and devices have a context.
  bool has_context() const noexcept { return context_ != nullptr; }
  Context& context() const noexcept { return *context_; }

  void retain() noexcept {
    if (user_count_.fetch_add(1) != 0) return;
    add_ref();
    count_held(*kind, +1);
  }

  /// False if the application held no reference.
  bool release() noexcept {
    cl_uint count = user_count_.load(std::memory_order_relaxed);
    do {
      if (count == 0) return false;
    } while (!user_count_.compare_exchange_weak(count, count - 1));
    if (count == 1) {
      count_held(*kind, -1);
      on_last_release();
      drop_ref();
    }
    return true;
  }

  cl_uint user_count() const noexcept { return user_count_.load(); }

  /// Writes this object into the slot of a kernel argument. Returns false if the argument is of another kind, and
  /// throws if it is of this kind but the object does not suit it; either way the slot is left alone.
  virtual bool write_argument(const ArgumentInfo& /*argument*/, std::byte* /*slot*/) const { return false; }

 protected:
  /// The subclass keeps the context alive.
  Object(const ObjectKind& object_kind, Context* context) : HandleHeader{.kind = &object_kind}, context_(context) {}
  ~Object() override { kind = nullptr; }

  /// The place to break cycles of `Ref`s.
  virtual void on_last_release() noexcept {}

 private:
  Context* context_;
  std::atomic<cl_uint> user_count_{0};
};

template <typename T>
T::Handle handle_of(const T* object) noexcept {
  return object ? static_cast<T::Handle>(object->raw_handle()) : nullptr;
}

}  // namespace weft
