// Checks and describes copies and fills, for queues and command buffers alike.
#pragma once

#include <cstddef>

#include "src/core/memory.h"
#include "src/core/work.h"

namespace weft::api {

/// One side of a rectangular transfer, as the application gives it.
struct Rect {
  const std::size_t* origin;
  std::size_t row_pitch;
  std::size_t slice_pitch;
};

/// The address of `size` bytes at `offset`, which must lie inside `memory`.
std::byte* checked_range(const Memory& memory, std::size_t offset, std::size_t size, const char* name);

driver::Extent checked_extent(const std::size_t* region);

/// Where `extent` lies in the `limit` bytes at `base`. `prefix` is that of the parameters' names.
driver::Strided checked_rect(const void* base, std::size_t limit, const Rect& rect, const driver::Extent& extent,
                             const char* prefix);

/// Throws `CL_MEM_COPY_OVERLAP` if the two sides share a byte.
void check_disjoint(const driver::Copy& copy);

/// Does nothing for a size of zero.
void describe_copy(Work& work, void* to, const void* from, std::size_t size);

void describe_buffer_copy(Work& work, cl_mem from, cl_mem to, std::size_t from_offset, std::size_t to_offset,
                          std::size_t size);
void describe_buffer_rect_copy(Work& work, cl_mem from, cl_mem to, const Rect& from_rect, const Rect& to_rect,
                               const std::size_t* region);
void describe_buffer_fill(Work& work, cl_mem buffer, const void* pattern, std::size_t pattern_size, std::size_t offset,
                          std::size_t size);

/// For SVM and USM, and for any other memory of the process.
void describe_pointer_copy(Work& work, void* to, const void* from, std::size_t size);
void describe_pointer_fill(Work& work, void* to, const void* pattern, std::size_t pattern_size, std::size_t size);

/// If `address` is in an SVM or USM allocation, so must the `size` bytes from it be. The work holds the allocation.
void use_pointer(Work& work, const void* address, std::size_t size, const char* name);

}  // namespace weft::api
