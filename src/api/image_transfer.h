// Checks and describes copies and fills of images, for queues and command buffers alike.
#pragma once

#include <cstddef>

#include "src/core/image.h"
#include "src/core/work.h"

namespace weft::api {

/// Some pixels of an image, with the layers of a 1D array as rows, as the API counts them.
struct ImageRegion {
  driver::Strided at;
  driver::Extent extent;
};

ImageRegion checked_region(const Image& image, const std::size_t* origin, const std::size_t* region, const char* name);

void describe_image_copy(Work& work, cl_mem from, cl_mem to, const std::size_t* from_origin,
                         const std::size_t* to_origin, const std::size_t* region);
void describe_image_to_buffer_copy(Work& work, cl_mem from, cl_mem to, const std::size_t* origin,
                                   const std::size_t* region, std::size_t offset);
void describe_buffer_to_image_copy(Work& work, cl_mem from, cl_mem to, std::size_t offset, const std::size_t* origin,
                                   const std::size_t* region);
void describe_image_fill(Work& work, cl_mem image, const void* colour, const std::size_t* origin,
                         const std::size_t* region);

}  // namespace weft::api
