// A context's SVM and USM allocations, found by any address inside them.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>

#include "src/core/device.h"
#include "src/core/storage.h"

namespace weft {

struct SharedAllocation final : RefCounted {
  struct Traits {
    cl_mem_flags flags = 0;                                                    ///< Of SVM.
    cl_unified_shared_memory_type_intel usm_type = CL_MEM_TYPE_UNKNOWN_INTEL;  ///< Unknown for SVM.
    cl_mem_alloc_flags_intel usm_flags = 0;
    Ref<Device> device;
  };

  SharedAllocation(Storage memory, Traits properties) : storage(std::move(memory)), traits(std::move(properties)) {}

  /// The bytes from `address`, which lies inside, to the end.
  std::size_t bytes_from(const void* address) const {
    return storage.data() + storage.size() - static_cast<const std::byte*>(address);
  }

  const Storage storage;
  const Traits traits;
};

class SharedMemory {
 public:
  void* add(Storage storage, SharedAllocation::Traits traits);

  /// Null unless an allocation starts at `address`.
  Ref<SharedAllocation> remove(const void* address) noexcept;

  /// Null unless an allocation contains `address`.
  Ref<SharedAllocation> find(const void* address) const noexcept;

 private:
  mutable std::mutex mutex_;
  std::map<const void*, Ref<SharedAllocation>, std::greater<>> allocations_;
};

}  // namespace weft
