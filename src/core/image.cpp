// Makes images, and describes them to kernels.
#include "src/core/image.h"

#include <algorithm>
#include <cstring>

#include "lib/support/error.h"
#include "src/core/capabilities.h"
#include "weft/image_abi.h"

namespace weft {
namespace {

constexpr auto kImageTypes = std::to_array<ImageType>({
    {CL_MEM_OBJECT_IMAGE1D, "1D image", {kMaxImage2dSize, 1, 1}},
    {CL_MEM_OBJECT_IMAGE1D_BUFFER, "1D image buffer", {kMaxImageBufferPixels, 1, 1}},
    {CL_MEM_OBJECT_IMAGE1D_ARRAY, "1D image array", {kMaxImage2dSize, 1, kMaxImageLayers}, true},
    {CL_MEM_OBJECT_IMAGE2D, "2D image", {kMaxImage2dSize, kMaxImage2dSize, 1}},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, "2D image array", {kMaxImage2dSize, kMaxImage2dSize, kMaxImageLayers}, true},
    {CL_MEM_OBJECT_IMAGE3D, "3D image", {kMaxImage3dSize, kMaxImage3dSize, kMaxImage3dSize}},
});

Storage image_storage(const Context& context, const Memory::Description& description) {
  if (description.flags & CL_MEM_USE_HOST_PTR) return {};
  return context.allocate({.size = description.size, .alignment = kBaseAlignment});
}

}  // namespace

const ImageType* ImageType::find(cl_mem_object_type code) {
  const auto* type = std::ranges::find(kImageTypes, code, &ImageType::code);
  return type == kImageTypes.end() ? nullptr : type;
}

bool ImageType::supports(const image::Format& format) const {
  return format.order() != CL_DEPTH || code == CL_MEM_OBJECT_IMAGE2D || code == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

Image::Image(Context& context, const Description& description, const ImageLayout& layout, void* host_pointer)
    : Memory(context, description, image_storage(context, description), host_pointer), layout_(layout) {
  if (!(flags() & CL_MEM_COPY_HOST_PTR)) return;
  // Applications leave out the padding of the last row.
  std::memcpy(data(), host_pointer, layout.offset_of({layout.size[0], layout.size[1] - 1, layout.size[2] - 1}));
}

Image::Image(Memory& parent, const Description& description, const ImageLayout& layout)
    : Memory(parent, description, 0), layout_(layout) {}

bool Image::write_argument(const ArgumentInfo& argument, std::byte* slot) const {
  if (argument.kind != ArgumentKind::kImage) return false;
  require(argument.access != Access::kReadOnly || !(flags() & CL_MEM_WRITE_ONLY), CL_INVALID_ARG_VALUE,
          "argument {} is read_only, but the image was created with CL_MEM_WRITE_ONLY", argument.name);
  require(argument.access != Access::kWriteOnly || !(flags() & (CL_MEM_READ_ONLY | CL_MEM_IMMUTABLE_EXT)),
          CL_INVALID_ARG_VALUE, "argument {} is write_only, but the image was created read-only", argument.name);

  const WeftImage descriptor{.data = data(),
                             .row_pitch = layout_.row_pitch,
                             .slice_pitch = layout_.slice_pitch,
                             .width = static_cast<WeftU32>(layout_.size[0]),
                             .height = static_cast<WeftU32>(layout_.size[1]),
                             .depth = static_cast<WeftU32>(layout_.size[2]),
                             .format = WEFT_IMAGE_FORMAT(layout_.format.order(), layout_.format.type())};
  std::memcpy(slot, &descriptor, sizeof descriptor);
  return true;
}

}  // namespace weft
