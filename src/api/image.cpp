// Makes images, and answers queries about them and their formats.
#include "src/core/image.h"

#include "src/api/memory.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

/// An image of the first order may be made from one of the second.
constexpr std::pair<cl_channel_order, cl_channel_order> kViewOrders[] = {
    {CL_sBGRA, CL_BGRA}, {CL_BGRA, CL_sBGRA}, {CL_sRGBA, CL_RGBA}, {CL_RGBA, CL_sRGBA}, {CL_DEPTH, CL_R}};

image::Format checked_format(const cl_image_format* given, const ImageType& type) {
  require(given, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "image_format is NULL");
  const auto [order, data_type] = *given;
  require(image::Format::is_valid(order, data_type), CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
          "the channel order {:#x} with the data type {:#x} is no format", order, data_type);
  const auto format = image::Format::find(order, data_type);
  require(format && type.supports(*format), CL_IMAGE_FORMAT_NOT_SUPPORTED,
          "a {} cannot have the channel order {:#x} with the data type {:#x}", type.name, order, data_type);
  return *format;
}

Pixels checked_size(const cl_image_desc& desc, const ImageType& type) {
  const std::size_t depth = type.is_array ? desc.image_array_size : desc.image_depth;
  const Pixels size{desc.image_width, type.has_rows() ? desc.image_height : 1, type.has_slices() ? depth : 1};
  const std::array names{"image_width", "image_height", type.is_array ? "image_array_size" : "image_depth"};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    require(size[axis] != 0 && size[axis] <= type.max_size[axis], CL_INVALID_IMAGE_SIZE,
            "{} is {}, and must be from 1 to {} for a {}", names[axis], size[axis], type.max_size[axis], type.name);
  }
  return size;
}

/// `given` is zero, or a multiple of `unit` that holds `count` of them.
std::size_t checked_pitch(std::size_t given, std::size_t unit, std::size_t count, const char* name, cl_int error) {
  // This keeps an image's size from overflowing.
  constexpr std::size_t kMaxPitch = std::size_t{1} << 48;
  const std::size_t pitch = given != 0 ? given : unit * count;
  require(pitch % unit == 0 && pitch >= unit * count && pitch <= kMaxPitch, error,
          "{} is {}, and must be a multiple of {} from {} up", name, pitch, unit, unit * count);
  return pitch;
}

/// The older entry points have another `pitch_error`.
ImageLayout checked_layout(const cl_image_format* format, const cl_image_desc* desc, bool has_host_pointer,
                           cl_int pitch_error) {
  require(desc, CL_INVALID_IMAGE_DESCRIPTOR, "image_desc is NULL");
  const ImageType* type = ImageType::find(desc->image_type);
  require(type, CL_INVALID_IMAGE_DESCRIPTOR, "image_type {:#x} is no type of image", desc->image_type);
  require(desc->num_mip_levels == 0 && desc->num_samples == 0, CL_INVALID_IMAGE_DESCRIPTOR,
          "num_mip_levels and num_samples must be zero");

  ImageLayout layout{.type = type, .format = checked_format(format, *type), .size = checked_size(*desc, *type)};
  const std::size_t row_pitch = type->code == CL_MEM_OBJECT_IMAGE1D_BUFFER ? 0 : desc->image_row_pitch;
  const std::size_t slice_pitch = type->has_slices() ? desc->image_slice_pitch : 0;
  require(has_host_pointer || desc->mem_object || (row_pitch == 0 && slice_pitch == 0), pitch_error,
          "the pitches must be zero without host_ptr");
  layout.row_pitch =
      checked_pitch(row_pitch, layout.format.pixel_bytes(), layout.size[0], "image_row_pitch", pitch_error);
  layout.slice_pitch = checked_pitch(slice_pitch, layout.row_pitch, layout.size[1], "image_slice_pitch", pitch_error);
  return layout;
}

ImageLayout layout_of_view(const Image& parent, const ImageLayout& wanted, const cl_image_desc& desc) {
  ImageLayout layout = parent.layout();
  require(wanted.type == layout.type && layout.type->code == CL_MEM_OBJECT_IMAGE2D && wanted.size == layout.size &&
              (desc.image_row_pitch == 0 || desc.image_row_pitch == layout.row_pitch),
          CL_INVALID_IMAGE_DESCRIPTOR, "an image that is made from another must be 2D, with the same size and pitch");
  const std::pair orders{wanted.format.order(), layout.format.order()};
  require(wanted.format.type() == layout.format.type() &&
              (orders.first == orders.second || std::ranges::count(kViewOrders, orders) != 0),
          CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "image_format is not compatible with the format of mem_object");
  layout.format = wanted.format;
  return layout;
}

Ref<Image> make_view(Memory& parent, Memory::Description description, ImageLayout layout, const cl_image_desc& desc) {
  if (const auto* image = dynamic_cast<const Image*>(&parent)) {
    layout = layout_of_view(*image, layout, desc);
  } else {
    require(parent.type() == CL_MEM_OBJECT_BUFFER, CL_INVALID_IMAGE_DESCRIPTOR, "mem_object is a pipe");
    require(desc.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER || desc.image_type == CL_MEM_OBJECT_IMAGE2D,
            CL_INVALID_IMAGE_DESCRIPTOR, "a {} cannot be made from a buffer", layout.type->name);
  }
  description.size = layout.slice_pitch;
  require(description.size <= parent.size(), CL_INVALID_IMAGE_SIZE, "the image needs {} bytes, and mem_object has {}",
          description.size, parent.size());
  description.flags = inherited_flags(parent, description.flags);
  return make_ref<Image>(parent, description, layout);
}

Ref<Image> make_image(cl_context handle, const cl_mem_properties* properties, cl_mem_flags flags,
                      const cl_image_format* format, const cl_image_desc* desc, void* host_pointer,
                      cl_int pitch_error = CL_INVALID_IMAGE_DESCRIPTOR) {
  Context& context = get<Context>(handle, "context");
  Memory::Description description{.flags = flags};
  description.properties = read_properties(properties, CL_INVALID_PROPERTY, [](auto, auto) { return false; });
  const bool is_view = desc && desc->mem_object;
  if (!is_view) description.flags = checked_flags(flags, host_pointer);
  const ImageLayout layout = checked_layout(format, desc, host_pointer != nullptr, pitch_error);
  description.type = layout.type->code;

  if (is_view || description.type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    auto& parent = get_in<Memory>(context, desc->mem_object, "mem_object", CL_INVALID_IMAGE_DESCRIPTOR);
    Ref<Image> view = make_view(parent, description, layout, *desc);
    require(!host_pointer, CL_INVALID_HOST_PTR, "host_ptr is given for an image that is made from mem_object");
    return view;
  }
  description.size = layout.slice_pitch * layout.size[2];
  require((flags & CL_MEM_USE_HOST_PTR) || description.size <= context.max_allocation_bytes(),
          CL_MEM_OBJECT_ALLOCATION_FAILURE, "the image needs {} bytes, and an object may have {}", description.size,
          context.max_allocation_bytes());
  return make_ref<Image>(context, description, layout, host_pointer);
}

void reply_image_info(const Image& image, cl_image_info name, const Reply& reply) {
  const ImageLayout& layout = image.layout();
  const ImageType& type = *layout.type;
  switch (name) {
    case CL_IMAGE_FORMAT: return reply(cl_image_format{layout.format.order(), layout.format.type()});
    case CL_IMAGE_ELEMENT_SIZE: return reply(layout.format.pixel_bytes());
    case CL_IMAGE_ROW_PITCH: return reply(layout.row_pitch);
    case CL_IMAGE_SLICE_PITCH: return reply(type.has_slices() ? layout.slice_pitch : 0);
    case CL_IMAGE_WIDTH: return reply(layout.size[0]);
    case CL_IMAGE_HEIGHT: return reply(type.has_rows() ? layout.size[1] : 0);
    case CL_IMAGE_DEPTH: return reply(type.has_slices() && !type.is_array ? layout.size[2] : 0);
    case CL_IMAGE_ARRAY_SIZE: return reply(type.is_array ? layout.size[2] : 0);
    case CL_IMAGE_BUFFER: return reply(handle_of<Memory>(dynamic_cast<const Buffer*>(image.parent())));
    case CL_IMAGE_NUM_MIP_LEVELS:
    case CL_IMAGE_NUM_SAMPLES: return reply(cl_uint{0});
    default: Reply::unknown(name);
  }
}

}  // namespace

extern "C" {

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format, const cl_image_desc* desc,
                     void* host_pointer, cl_int* error) {
  return create(context, error, [&] { return make_image(context, nullptr, flags, format, desc, host_pointer); });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                   const cl_image_format* format, const cl_image_desc* desc, void* host_pointer,
                                   cl_int* error) {
  return create(context, error, [&] { return make_image(context, properties, flags, format, desc, host_pointer); });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t row_pitch, void* host_pointer, cl_int* error) {
  return create(context, error, [&] {
    const cl_image_desc desc{CL_MEM_OBJECT_IMAGE2D, width, height, 1, 0, row_pitch};
    return make_image(context, nullptr, flags, format, &desc, host_pointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format, size_t width,
                       size_t height, size_t depth, size_t row_pitch, size_t slice_pitch, void* host_pointer,
                       cl_int* error) {
  return create(context, error, [&] {
    get<Context>(context, "context");
    require(depth > 1, CL_INVALID_IMAGE_SIZE, "image_depth is {}, and must be more than 1", depth);
    const cl_image_desc desc{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch};
    return make_image(context, nullptr, flags, format, &desc, host_pointer, CL_INVALID_IMAGE_SIZE);
  });
}

cl_int clGetImageInfo(cl_mem image, cl_image_info name, size_t capacity, void* value, size_t* size) {
  return call(image, [&] { reply_image_info(get<Image>(image, "image"), name, {capacity, value, size}); });
}

// Every format allows every access.
cl_int clGetSupportedImageFormats(cl_context context, cl_mem_flags flags, cl_mem_object_type code, cl_uint capacity,
                                  cl_image_format* formats, cl_uint* count) {
  return call(context, [&] {
    get<Context>(context, "context");
    check_flag_combination(flags & ~cl_mem_flags{CL_MEM_KERNEL_READ_AND_WRITE});
    const ImageType* type = ImageType::find(code);
    require(type, CL_INVALID_VALUE, "image_type {:#x} is no type of image", code);
    require(capacity != 0 || !formats, CL_INVALID_VALUE, "image_formats is given, but num_entries is zero");
    std::vector<image::Format> supported = image::Format::all();
    std::erase_if(supported, [&](const image::Format& format) { return !type->supports(format); });
    return_list(supported, capacity, formats, count,
                [](const image::Format& format) { return cl_image_format{format.order(), format.type()}; });
  });
}

}  // extern "C"
}  // namespace weft::api
