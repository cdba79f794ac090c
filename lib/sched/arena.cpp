// Maps and unmaps scratch memory.
#include "lib/sched/arena.h"

#include <sys/mman.h>

#include "lib/support/arithmetic.h"
#include "weft/kernel_abi.h"

namespace weft::sched {

Arena::~Arena() { unmap(); }

void Arena::unmap() noexcept {
  if (memory_) munmap(memory_ - kScratchMargin, capacity_ + 2 * kScratchMargin);
  memory_ = nullptr;
}

void Arena::remap(std::size_t bytes) noexcept {
  constexpr std::size_t kStep = std::size_t{256} << 10;
  unmap();
  capacity_ = round_up(bytes + 1, kStep);
  void* start =
      mmap(nullptr, capacity_ + 2 * kScratchMargin, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start != MAP_FAILED) memory_ = static_cast<std::byte*>(start) + kScratchMargin;
}

std::byte* Arena::reserve(std::size_t bytes) noexcept {
  const bool fits = memory_ && bytes <= capacity_ && (capacity_ <= kAlwaysKept || bytes >= capacity_ / 4);
  if (!fits) remap(bytes);
  // A masked access takes hundreds of cycles when an inactive lane lies in a page that nothing has touched.
  if (memory_) memory_[-1] = memory_[bytes + kScratchMargin - 1] = std::byte{};
  return memory_;
}

}  // namespace weft::sched
