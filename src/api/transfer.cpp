// The geometry of transfers. No sum or product of an application's sizes is trusted not to overflow.
#include "src/api/transfer.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "src/api/memory.h"

namespace weft::api {
namespace {

using driver::Extent;
using driver::Strided;

std::size_t multiply_add(std::size_t a, std::size_t b, std::size_t c) {
  std::size_t result = 0;
  require(!__builtin_mul_overflow(a, b, &result) && !__builtin_add_overflow(result, c, &result), CL_INVALID_VALUE,
          "the region's origin, size and pitches overflow");
  return result;
}

std::uintptr_t row_start(const Strided& side, const Extent& extent, std::size_t row) {
  return reinterpret_cast<std::uintptr_t>(side.base) + row / extent[1] * side.slice_pitch +
         row % extent[1] * side.row_pitch;
}

/// The rows of each side ascend, so one pass over both finds any two that meet.
bool overlaps(const driver::Copy& copy) {
  const Extent& extent = copy.extent;
  const std::size_t rows = extent[1] * extent[2];
  const auto to = [&](std::size_t row) { return row_start(copy.to, extent, row); };
  const auto from = [&](std::size_t row) { return row_start(copy.from, extent, row); };
  if (to(rows - 1) + extent[0] <= from(0) || from(rows - 1) + extent[0] <= to(0)) return false;

  for (std::size_t i = 0, j = 0; i < rows && j < rows;) {
    if (to(i) + extent[0] <= from(j)) {
      ++i;
    } else if (from(j) + extent[0] <= to(i)) {
      ++j;
    } else {
      return true;
    }
  }
  return false;
}

driver::Copy linear_copy(void* to, const void* from, std::size_t size) {
  return {{static_cast<std::byte*>(to)}, {static_cast<std::byte*>(const_cast<void*>(from))}, {size, 1, 1}};
}

void describe_disjoint_copy(Work& work, void* to, const void* from, std::size_t size) {
  if (size != 0) check_disjoint(work.set(linear_copy(to, from, size)));
}

/// `position` is the offset or the address, whichever must be aligned to the pattern.
void describe_fill(Work& work, void* to, std::size_t position, const void* pattern, std::size_t pattern_size,
                   std::size_t size) {
  require(pattern, CL_INVALID_VALUE, "pattern is NULL");
  require(std::has_single_bit(pattern_size) && pattern_size <= driver::kMaxPatternBytes, CL_INVALID_VALUE,
          "pattern_size is {}, not a power of two up to {}", pattern_size, driver::kMaxPatternBytes);
  require(position % pattern_size == 0 && size % pattern_size == 0, CL_INVALID_VALUE,
          "the start and the size of the region must be multiples of pattern_size, which is {}", pattern_size);
  if (size == 0) return;
  auto& fill = work.set(driver::Fill{{static_cast<std::byte*>(to)}, {size, 1, 1}, pattern_size});
  std::memcpy(fill.pattern.data(), pattern, pattern_size);
}

}  // namespace

std::byte* checked_range(const Memory& memory, std::size_t offset, std::size_t size, const char* name) {
  require(offset <= memory.size() && size <= memory.size() - offset, CL_INVALID_VALUE,
          "{} bytes at offset {} do not fit in {}, which has {}", size, offset, name, memory.size());
  return memory.data() + offset;
}

Extent checked_extent(const std::size_t* region) {
  require(region, CL_INVALID_VALUE, "region is NULL");
  require(region[0] != 0 && region[1] != 0 && region[2] != 0, CL_INVALID_VALUE, "region is {}x{}x{}, which is empty",
          region[0], region[1], region[2]);
  return {region[0], region[1], region[2]};
}

Strided checked_rect(const void* base, std::size_t limit, const Rect& rect, const Extent& extent, const char* prefix) {
  require(rect.origin, CL_INVALID_VALUE, "{}_origin is NULL", prefix);
  const std::size_t row = rect.row_pitch ? rect.row_pitch : extent[0];
  require(row >= extent[0], CL_INVALID_VALUE, "{}_row_pitch is {}, less than region[0]", prefix, row);
  const std::size_t least_slice = multiply_add(extent[1], row, 0);
  const std::size_t slice = rect.slice_pitch ? rect.slice_pitch : least_slice;
  require(slice >= least_slice && slice % row == 0, CL_INVALID_VALUE,
          "{}_slice_pitch is {}, and must be a multiple of the row pitch from {} up", prefix, slice, least_slice);

  const std::size_t start = multiply_add(rect.origin[2], slice, multiply_add(rect.origin[1], row, rect.origin[0]));
  const std::size_t span = multiply_add(extent[2] - 1, slice, multiply_add(extent[1] - 1, row, extent[0]));
  require(start <= limit && span <= limit - start, CL_INVALID_VALUE,
          "from {}_origin, the region spans {} bytes at offset {}, and there are {}", prefix, span, start, limit);
  return {static_cast<std::byte*>(const_cast<void*>(base)) + start, row, slice};
}

void check_disjoint(const driver::Copy& copy) {
  require(!overlaps(copy), CL_MEM_COPY_OVERLAP, "the source and the destination overlap");
}

void describe_copy(Work& work, void* to, const void* from, std::size_t size) {
  if (size != 0) work.set(linear_copy(to, from, size));
}

void describe_buffer_copy(Work& work, cl_mem from, cl_mem to, std::size_t from_offset, std::size_t to_offset,
                          std::size_t size) {
  const Buffer& source = use<Buffer>(work, from, "src_buffer");
  const Buffer& destination = use<Buffer>(work, to, "dst_buffer");
  check_mutable(destination);
  describe_disjoint_copy(work, checked_range(destination, to_offset, size, "dst_buffer"),
                         checked_range(source, from_offset, size, "src_buffer"), size);
}

void describe_buffer_rect_copy(Work& work, cl_mem from, cl_mem to, const Rect& from_rect, const Rect& to_rect,
                               const std::size_t* region) {
  const Buffer& source = use<Buffer>(work, from, "src_buffer");
  const Buffer& destination = use<Buffer>(work, to, "dst_buffer");
  check_mutable(destination);
  const Extent extent = checked_extent(region);
  const auto& copy =
      work.set(driver::Copy{checked_rect(destination.data(), destination.size(), to_rect, extent, "dst"),
                            checked_rect(source.data(), source.size(), from_rect, extent, "src"), extent});
  require(from != to || (copy.to.row_pitch == copy.from.row_pitch && copy.to.slice_pitch == copy.from.slice_pitch),
          CL_INVALID_VALUE, "within one buffer, the source and the destination must have the same pitches");
  check_disjoint(copy);
}

void describe_buffer_fill(Work& work, cl_mem buffer, const void* pattern, std::size_t pattern_size, std::size_t offset,
                          std::size_t size) {
  const Buffer& destination = use<Buffer>(work, buffer, "buffer");
  check_mutable(destination);
  describe_fill(work, checked_range(destination, offset, size, "buffer"), offset, pattern, pattern_size, size);
}

void use_pointer(Work& work, const void* address, std::size_t size, const char* name) {
  require(address, CL_INVALID_VALUE, "{} is NULL", name);
  const Ref<SharedAllocation> allocation = work.context().shared_memory().find(address);
  if (!allocation) return;
  require(size <= allocation->bytes_from(address), CL_INVALID_VALUE,
          "the size is {}, but the allocation ends {} bytes after {}", size, allocation->bytes_from(address), name);
  work.hold(*allocation);
}

void describe_pointer_copy(Work& work, void* to, const void* from, std::size_t size) {
  use_pointer(work, to, size, "dst_ptr");
  use_pointer(work, from, size, "src_ptr");
  describe_disjoint_copy(work, to, from, size);
}

void describe_pointer_fill(Work& work, void* to, const void* pattern, std::size_t pattern_size, std::size_t size) {
  use_pointer(work, to, size, "the destination");
  describe_fill(work, to, reinterpret_cast<std::uintptr_t>(to), pattern, pattern_size, size);
}

}  // namespace weft::api
