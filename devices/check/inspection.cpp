// Finds the bounds of a launch's memory, and defines the functions that checked kernels call.
#include "devices/check/inspection.h"

#include <algorithm>
#include <cstring>

#include "lib/support/settings.h"

namespace weft::check {
namespace {

using compiler::ArgumentBounds;
using driver::MemoryUse;

/// No process maps the addresses below this.
constexpr std::uint64_t kNullPages = 1 << 16;

/// The size given to memory that the runtime did not allocate, with the argument in its middle.
constexpr std::uint64_t kUnbounded = std::uint64_t{1} << 62;

std::uintptr_t address_of(const MemoryUse& use) { return reinterpret_cast<std::uintptr_t>(use.begin); }

}  // namespace

Inspection::Inspection(const KernelInfo& kernel, const compiler::CheckedKernel& checked, const driver::Launch& launch,
                       std::uint32_t sub_group_size)
    : kernel_(kernel),
      checked_(checked),
      launch_(launch),
      reporter_(kernel, checked, launch.range),
      tracker_(checked, allocations(), launch.range, sub_group_size, reporter_) {}

template <typename T>
T Inspection::argument(std::uint32_t index) const {
  T value;
  std::memcpy(&value, launch_.arguments + kernel_.arguments[index].offset, sizeof value);
  return value;
}

ArgumentBounds Inspection::bounds_of(std::uint32_t origin) const {
  if (origin >= kernel_.arguments.size() || !compiler::has_bounds(kernel_.arguments[origin])) {
    const compiler::Origin& variable = checked_.origins[origin];
    return {.readable = variable.size, .writable = variable.space == AddressSpace::kConstant ? 0 : variable.size};
  }
  const auto slot = argument<std::uint64_t>(origin);
  if (kernel_.arguments[origin].kind == ArgumentKind::kLocal) return {.readable = slot, .writable = slot};
  const MemoryUse& use = *std::ranges::find(launch_.memory, origin, &MemoryUse::argument);
  if (!use.bounded) return {.lead = kUnbounded / 2, .readable = kUnbounded, .writable = kUnbounded};
  return {.lead = slot - address_of(use), .readable = use.size, .writable = use.writable ? use.size : 0};
}

std::vector<Allocation> Inspection::allocations() const {
  std::vector<Allocation> allocations(checked_.origins.size());
  for (std::uint32_t origin = 0; origin < allocations.size(); ++origin) {
    if (origin >= kernel_.arguments.size() || kernel_.arguments[origin].kind == ArgumentKind::kLocal) {
      allocations[origin].size = bounds_of(origin).readable;
    }
  }
  for (const MemoryUse& use : launch_.memory) {
    if (use.bounded && use.argument != MemoryUse::kIndirect && compiler::has_bounds(kernel_.arguments[use.argument])) {
      allocations[use.argument] = {.address = address_of(use), .size = use.size};
    }
  }
  return allocations;
}

std::vector<std::uint64_t> Inspection::extra_arguments() {
  std::vector<std::uint64_t> values{reinterpret_cast<std::uintptr_t>(this)};
  for (std::uint32_t origin = 0; origin < kernel_.arguments.size(); ++origin) {
    if (!compiler::has_bounds(kernel_.arguments[origin])) continue;
    const ArgumentBounds bounds = bounds_of(origin);
    values.insert(values.end(), {bounds.lead, bounds.readable, bounds.writable, tracker_.tracks(origin)});
  }
  return values;
}

/// Outside the launch's allocations, a pointer may lead to a variable or to any memory of the host's.
bool Inspection::follow_stored_pointer(std::uint32_t site, const WorkItem& item, std::uint64_t pointer,
                                       const Bytes& bytes) {
  const compiler::Site& place = checked_.sites[site];
  const MemoryUse* owner = nullptr;
  for (const MemoryUse& use : launch_.memory) {
    const std::uint64_t offset = pointer + bytes.offset - address_of(use);
    if (!use.bounded || pointer - address_of(use) >= use.size) continue;
    if (offset <= use.size && bytes.size <= use.size - offset && offset % place.alignment == 0 &&
        (use.writable || place.kind == compiler::Site::Kind::kRead)) {
      return true;
    }
    owner = &use;
  }
  if (!owner && (pointer >= kNullPages || pointer + bytes.offset >= kNullPages)) return true;

  const MemoryUse use = owner ? *owner : MemoryUse{};
  static_assert(MemoryUse::kIndirect == compiler::kUnknownOrigin);
  if (checks(Check::kBounds)) {
    reporter_.fault(site, item, {use.argument, pointer + bytes.offset - address_of(use), bytes.size}, use.size,
                    use.writable ? use.size : 0);
  }
  return false;
}

bool Inspection::fault(std::uint32_t site, const WorkItem& item, std::uint64_t lead, const Bytes& bytes) {
  if (bytes.size == 0) return false;
  if (bytes.origin == compiler::kUnknownOrigin) return follow_stored_pointer(site, item, lead, bytes);
  if (checks(Check::kBounds)) {
    const ArgumentBounds bounds = bounds_of(bytes.origin);
    const std::uint64_t offset = bytes.offset + (bounds.readable == kUnbounded ? 0 : lead);
    reporter_.fault(site, item, {bytes.origin, offset, bytes.size}, bounds.readable, bounds.writable);
  }
  return false;
}

void Inspection::pixel(std::uint32_t site, const WorkItem& item, std::uint32_t origin,
                       const std::array<std::int32_t, 3>& at) {
  if (checks(Check::kBounds) && origin < kernel_.arguments.size()) {
    reporter_.pixel(site, item, origin, at, argument<WeftImage>(origin));
  }
}

}  // namespace weft::check

using weft::check::Inspection;

std::uint32_t weft_rt_check_fault(void* state, std::uint32_t site, std::uint32_t origin, std::uint64_t lead,
                                  std::uint64_t offset, std::uint64_t size, std::uint64_t x, std::uint64_t y,
                                  std::uint64_t z) {
  return static_cast<Inspection*>(state)->fault(site, {x, y, z}, lead, {origin, offset, size});
}

void weft_rt_check_pixel(void* state, std::uint32_t site, std::uint32_t origin, std::int32_t column, std::int32_t row,
                         std::int32_t slice, std::uint64_t x, std::uint64_t y, std::uint64_t z) {
  static_cast<Inspection*>(state)->pixel(site, {x, y, z}, origin, {column, row, slice});
}

void weft_rt_check_access(void* state, std::uint32_t site, std::uint32_t origin, std::uint64_t offset,
                          std::uint64_t size, std::uint64_t item, std::uint32_t value) {
  static_cast<Inspection*>(state)->tracker().access(site, {origin, offset, size}, item, value);
}

void weft_rt_check_barrier(void* state, std::uint32_t site, std::uint32_t flags, std::uint64_t item,
                           std::uint64_t items) {
  static_cast<Inspection*>(state)->tracker().arrive(site, flags, item, items);
}
