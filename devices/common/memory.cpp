// Small allocations come from the heap, and large ones are mapped on huge pages.
#include "devices/common/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <cstdlib>

#include "lib/support/arithmetic.h"
#include "lib/support/error.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

constexpr std::size_t kHugePageBytes = std::size_t{2} << 20;

void require_granted(bool granted, std::size_t size) {
  require(granted, CL_MEM_OBJECT_ALLOCATION_FAILURE, "the system refused {} bytes of memory", size);
}

class HeapAllocation final : public driver::Allocation {
 public:
  HeapAllocation(std::size_t size, std::size_t alignment) {
    require_granted(posix_memalign(&data_, std::max(alignment, sizeof(void*)), size) == 0, size);
  }
  ~HeapAllocation() override { std::free(data_); }
  std::byte* data() const override { return static_cast<std::byte*>(data_); }

 private:
  void* data_ = nullptr;
};

/// Arrays that all began on a huge page would compete, element for element, for the same cache sets. So each begins
/// a page and a few lines further on than the one before.
std::size_t next_stagger() {
  constexpr std::size_t kStep = 4096 + 256, kSteps = 16;
  static std::atomic<std::size_t> count{0};
  return count.fetch_add(1, std::memory_order_relaxed) % kSteps * kStep;
}

/// Nothing touches the pages here, so each lands in the NUMA node of the worker that first uses it.
class MappedAllocation final : public driver::Allocation {
 public:
  MappedAllocation(std::size_t size, std::size_t alignment) {
    const std::size_t boundary = std::max(alignment, kHugePageBytes);
    const std::size_t stagger = next_stagger() / alignment * alignment;
    require_granted(size < SIZE_MAX / 4 && boundary < SIZE_MAX / 4, size);
    size_ = round_up(stagger + size, static_cast<std::size_t>(getpagesize()));
    void* mapped = mmap(nullptr, size_ + boundary, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    require_granted(mapped != MAP_FAILED, size);

    const std::size_t lead = -reinterpret_cast<std::uintptr_t>(mapped) % boundary;
    start_ = static_cast<std::byte*>(mapped) + lead;
    data_ = start_ + stagger;
    if (lead != 0) munmap(mapped, lead);
    munmap(start_ + size_, boundary - lead);
    madvise(start_, size_, MADV_HUGEPAGE);
  }
  ~MappedAllocation() override { munmap(start_, size_); }
  std::byte* data() const override { return data_; }

 private:
  std::byte* start_ = nullptr;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace

std::unique_ptr<driver::Allocation> allocate_bytes(std::size_t size, std::size_t alignment) {
  if (size < kHugePageBytes) return std::make_unique<HeapAllocation>(size, alignment);
  return std::make_unique<MappedAllocation>(size, alignment);
}

}  // namespace weft::cpu
