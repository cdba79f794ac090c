// The map of shared allocations, ordered from the highest address down.
#include "src/core/shared_memory.h"

#include <utility>

namespace weft {

void* SharedMemory::add(Storage storage, SharedAllocation::Traits traits) {
  void* address = storage.data();
  auto allocation = make_ref<SharedAllocation>(std::move(storage), std::move(traits));
  const std::scoped_lock lock(mutex_);
  allocations_.emplace(address, std::move(allocation));
  return address;
}

Ref<SharedAllocation> SharedMemory::remove(const void* address) noexcept {
  const std::scoped_lock lock(mutex_);
  auto node = allocations_.extract(address);
  return node ? std::move(node.mapped()) : nullptr;
}

Ref<SharedAllocation> SharedMemory::find(const void* address) const noexcept {
  const std::scoped_lock lock(mutex_);
  const auto below = allocations_.lower_bound(address);
  if (below == allocations_.end()) return nullptr;
  const Storage& storage = below->second->storage;
  return std::less<const void*>()(address, storage.data() + storage.size()) ? below->second : nullptr;
}

}  // namespace weft
