// Two accesses race if different work-items make them, one writes, and no barrier of a common group lies between them.
#include "devices/check/shadow.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <new>

namespace weft::check {
namespace {

using compiler::Site;
constexpr auto kRelaxed = std::memory_order_relaxed;

bool is_concurrent(std::uint64_t earlier, const Visit& visit) {
  if (earlier == 0) return false;
  const Stamp stamp = visit.format.unpack(earlier);
  const std::uint64_t position = stamp.item - visit.group_begin;
  if (position >= visit.group_items) return true;
  // A read has happened by the next barrier, whatever that fences.
  const bool was_read = visit.sites[stamp.site].kind == Site::Kind::kRead;
  return stamp.epoch == (was_read ? visit.barriers : visit.stamp.epoch) &&
         (position ^ (visit.stamp.item - visit.group_begin)) >> visit.team_bits != 0;
}

/// OpenCL C 1.x has no atomic load or store, and a volatile access stands in for them.
bool are_both_atomic(const Site& a, const Site& b) {
  return (a.is_atomic && (b.is_atomic || b.is_volatile)) || (b.is_atomic && a.is_volatile);
}

void blame(std::uint64_t earlier, const Visit& visit, Verdict& verdict) {
  if (!is_concurrent(earlier, visit)) return;
  const Stamp stamp = visit.format.unpack(earlier);
  if (!are_both_atomic(visit.sites[stamp.site], visit.sites[visit.stamp.site])) verdict.rival = stamp;
}

}  // namespace

StampFormat::StampFormat(std::uint64_t items, std::size_t sites)
    : item_bits_(std::bit_width(items)),
      site_bits_(std::bit_width(sites + 1)),
      epoch_limit_(item_bits_ + site_bits_ < 64 ? std::uint64_t{1} << (64 - item_bits_ - site_bits_) : 0) {}

Shadow::Shadow(std::uint64_t bytes, std::uint32_t granule)
    : bytes_(cost(bytes, granule)), granule_bits_(std::countr_zero(granule)) {
  // Only the pages that are touched take memory.
  void* pages = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  madvise(pages, bytes_, MADV_HUGEPAGE);
  cells_ = static_cast<Cell*>(pages);
}

Shadow::~Shadow() { munmap(cells_, bytes_); }

void Shadow::clear() { std::memset(static_cast<void*>(cells_), 0, bytes_); }

Verdict Shadow::visit(std::uint64_t offset, std::uint64_t size, const Visit& visit) {
  const Site& site = visit.sites[visit.stamp.site];
  Stamp stamp = visit.stamp;
  if (site.kind == Site::Kind::kRead) stamp.epoch = visit.barriers;
  const std::uint64_t now = visit.format.pack(stamp);
  Verdict verdict;
  for (Cell& cell : std::span(cells_ + (offset >> granule_bits_), size >> granule_bits_)) {
    const std::uint64_t writer = cell.writer.load(std::memory_order_acquire);
    verdict.was_written |= writer != 0;
    if (site.kind == Site::Kind::kRead) {
      blame(writer, visit, verdict);
      cell.readers[is_concurrent(cell.readers[0].load(kRelaxed), visit) ? 1 : 0].store(now, kRelaxed);
      continue;
    }
    // Work-items that all store one value, such as a flag, get the same result in any order.
    const bool agrees = !site.is_atomic && cell.value.load(kRelaxed) == visit.value && is_concurrent(writer, visit);
    if (!agrees) {
      for (const auto& reader : cell.readers) blame(reader.load(kRelaxed), visit, verdict);
      blame(writer, visit, verdict);
    }
    cell.value.store(visit.value, kRelaxed);
    cell.writer.store(now, std::memory_order_release);
  }
  return verdict;
}

}  // namespace weft::check
