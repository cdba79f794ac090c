// Images. Each is a box of pixels with 1 in the dimensions that it lacks, and the layers of an array as its depth.
#pragma once

#include <array>
#include <cstddef>

#include "lib/image/format.h"
#include "src/core/memory.h"

namespace weft {

/// Along x, y and z, in pixels.
using Pixels = std::array<std::size_t, 3>;

inline constexpr std::size_t kMaxImage2dSize = 32768;
inline constexpr std::size_t kMaxImage3dSize = 2048;
inline constexpr std::size_t kMaxImageLayers = 2048;
inline constexpr std::size_t kMaxImageBufferPixels = std::size_t{1} << 28;

struct ImageType {
  cl_mem_object_type code;
  const char* name;
  Pixels max_size;
  bool is_array = false;

  /// Null if `code` is not a type of image.
  static const ImageType* find(cl_mem_object_type code);

  bool has_rows() const { return max_size[1] > 1; }
  bool has_slices() const { return max_size[2] > 1; }
  bool supports(const image::Format& format) const;
};

struct ImageLayout {
  const ImageType* type;
  image::Format format;
  Pixels size;
  std::size_t row_pitch;
  std::size_t slice_pitch;

  std::size_t offset_of(const Pixels& at) const {
    return at[0] * format.pixel_bytes() + at[1] * row_pitch + at[2] * slice_pitch;
  }
};

class Image final : public Memory {
 public:
  static constexpr const char* kName = "image";

  /// Uses, copies or ignores `host_pointer`, as the flags say.
  Image(Context& context, const Description& description, const ImageLayout& layout, void* host_pointer);

  /// A view of a buffer or of another image.
  Image(Memory& parent, const Description& description, const ImageLayout& layout);

  const ImageLayout& layout() const { return layout_; }

  bool write_argument(const ArgumentInfo& argument, std::byte* slot) const override;

 private:
  const ImageLayout layout_;
};

}  // namespace weft
