// Lists the image formats and samplers of a launch.
#include "lib/image/known_arguments.h"

#include <cstddef>
#include <cstring>

#include "weft/image_abi.h"

namespace weft::image {

std::vector<compiler::KnownBytes> known_arguments(const KernelInfo& kernel, const void* packed) {
  std::vector<compiler::KnownBytes> known;
  const auto add = [&](std::uint32_t offset, std::uint32_t size) {
    known.push_back({.offset = offset, .size = size});
    std::memcpy(&known.back().value, static_cast<const std::byte*>(packed) + offset, size);
  };
  for (const ArgumentInfo& argument : kernel.arguments) {
    if (argument.kind == ArgumentKind::kImage) {
      add(argument.offset + offsetof(WeftImage, format), sizeof(WeftImage::format));
    } else if (argument.kind == ArgumentKind::kSampler) {
      add(argument.offset, argument.size);
    }
  }
  return known;
}

}  // namespace weft::image
