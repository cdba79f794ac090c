// Turns pixels into the bytes, rows and slices of the drivers' copies and fills.
#include "src/api/image_transfer.h"

#include <algorithm>
#include <utility>

#include "src/api/memory.h"
#include "src/api/transfer.h"

namespace weft::api {
namespace {

/// From the image to the buffer, where the pixels have no gaps between them.
driver::Copy image_to_buffer(const Image& image, const ImageRegion& pixels, const Buffer& buffer, std::size_t offset) {
  require(image.type() != CL_MEM_OBJECT_IMAGE1D_BUFFER || image.parent() != &buffer, CL_INVALID_MEM_OBJECT,
          "the image is made from the buffer");
  const auto [row, rows, slices] = pixels.extent;
  const driver::Copy copy{
      {checked_range(buffer, offset, row * rows * slices, "the buffer"), row, row * rows}, pixels.at, pixels.extent};
  check_disjoint(copy);
  return copy;
}

}  // namespace

ImageRegion checked_region(const Image& image, const std::size_t* origin, const std::size_t* region, const char* name) {
  require(origin, CL_INVALID_VALUE, "{} is NULL", name);
  ImageLayout layout = image.layout();
  if (image.type() == CL_MEM_OBJECT_IMAGE1D_ARRAY) {
    std::swap(layout.size[1], layout.size[2]);
    layout.row_pitch = layout.slice_pitch;
  }
  driver::Extent extent = checked_extent(region);
  for (std::size_t axis = 0; axis < extent.size(); ++axis) {
    require(origin[axis] < layout.size[axis] && extent[axis] <= layout.size[axis] - origin[axis], CL_INVALID_VALUE,
            "{0}[{1}] is {2} and region[{1}] is {3}, but the {4} ends at {5}", name, axis, origin[axis], extent[axis],
            layout.type->name, layout.size[axis]);
  }
  extent[0] *= layout.format.pixel_bytes();
  return {{image.data() + layout.offset_of({origin[0], origin[1], origin[2]}), layout.row_pitch, layout.slice_pitch},
          extent};
}

void describe_image_copy(Work& work, cl_mem from, cl_mem to, const std::size_t* from_origin,
                         const std::size_t* to_origin, const std::size_t* region) {
  const Image& source = use<Image>(work, from, "src_image");
  const Image& destination = use<Image>(work, to, "dst_image");
  check_mutable(destination);
  require(source.layout().format == destination.layout().format, CL_IMAGE_FORMAT_MISMATCH,
          "src_image and dst_image have different formats");
  const auto [at, extent] = checked_region(source, from_origin, region, "src_origin");
  check_disjoint(work.set(driver::Copy{checked_region(destination, to_origin, region, "dst_origin").at, at, extent}));
}

void describe_image_to_buffer_copy(Work& work, cl_mem from, cl_mem to, const std::size_t* origin,
                                   const std::size_t* region, std::size_t offset) {
  const Image& image = use<Image>(work, from, "src_image");
  const Buffer& buffer = use<Buffer>(work, to, "dst_buffer");
  check_mutable(buffer);
  work.set(image_to_buffer(image, checked_region(image, origin, region, "src_origin"), buffer, offset));
}

void describe_buffer_to_image_copy(Work& work, cl_mem from, cl_mem to, std::size_t offset, const std::size_t* origin,
                                   const std::size_t* region) {
  const Buffer& buffer = use<Buffer>(work, from, "src_buffer");
  const Image& image = use<Image>(work, to, "dst_image");
  check_mutable(image);
  auto& copy = work.set(image_to_buffer(image, checked_region(image, origin, region, "dst_origin"), buffer, offset));
  std::swap(copy.to, copy.from);
}

void describe_image_fill(Work& work, cl_mem image, const void* colour, const std::size_t* origin,
                         const std::size_t* region) {
  const Image& destination = use<Image>(work, image, "image");
  check_mutable(destination);
  require(colour, CL_INVALID_VALUE, "fill_color is NULL");
  const image::Format& format = destination.layout().format;
  const auto [at, extent] = checked_region(destination, origin, region, "origin");
  std::ranges::copy(format.pack(colour), work.set(driver::Fill{at, extent, format.pixel_bytes()}).pattern.begin());
}

}  // namespace weft::api
