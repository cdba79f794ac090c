// Looks formats up in their table, and encodes colours for fills.
#include "lib/image/format.h"

#include "weft/opencl.h"
// It must see the version that the header above sets.
#include <CL/cl_half.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace weft::image {
namespace {

template <typename Fields>
struct Row {
  std::uint32_t code;
  Fields fields;
};

#define WEFT_ROW(name, ...) {CL_##name, {__VA_ARGS__}},
constexpr auto kOrders = std::to_array<Row<WeftChannelOrder>>({WEFT_CHANNEL_ORDERS(WEFT_ROW)});
constexpr auto kTypes = std::to_array<Row<WeftChannelType>>({WEFT_CHANNEL_TYPES(WEFT_ROW)});
#undef WEFT_ROW

constexpr auto kUnsupportedOrders = std::to_array<std::uint32_t>({CL_Rx, CL_RGx, CL_RGBx, CL_sRGB, CL_sRGBx});

float to_srgb(float linear) {
  if (!(linear >= 0.0031308F)) return 12.92F * linear;
  return static_cast<float>(1.055 * std::pow(double{linear}, 1 / 2.4) - 0.055);
}

/// `component` is a float, an int or a uint, as the encoding asks.
std::uint32_t encode(std::uint32_t component, unsigned encoding, unsigned bits) {
  const auto number = std::bit_cast<float>(component);
  if (encoding == WEFT_FLOAT) return bits == 16 ? cl_half_from_float(number, CL_HALF_RTE) : component;

  const std::int64_t mask = (std::int64_t{1} << bits) - 1;
  const bool is_signed = encoding == WEFT_SNORM || encoding == WEFT_SIGNED;
  const std::int64_t high = is_signed ? mask / 2 : mask;
  std::int64_t value = component;
  if (encoding == WEFT_SIGNED) value = std::bit_cast<std::int32_t>(component);
  if (encoding == WEFT_UNORM || encoding == WEFT_SNORM) {
    const float scaled = std::isnan(number) ? 0 : std::clamp(number, -2.0F, 2.0F) * static_cast<float>(high);
    value = static_cast<std::int64_t>(roundevenf(scaled));
  }
  return static_cast<std::uint32_t>(std::clamp(value, is_signed ? ~high : 0, high) & mask);
}

}  // namespace

const std::vector<Format>& Format::all() {
  // Never destroyed, because exit handlers may still call Weft.
  static const auto* const kAll = [] {
    auto* formats = new std::vector<Format>;
    for (const auto& order : kOrders) {
      for (const auto& type : kTypes) {
        if (order.fields.sets & type.fields.sets)
          formats->push_back({order.code, type.code, order.fields, type.fields});
      }
    }
    return formats;
  }();
  return *kAll;
}

std::optional<Format> Format::find(std::uint32_t order, std::uint32_t type) {
  for (const Format& format : all()) {
    if (format.order_ == order && format.type_ == type) return format;
  }
  return std::nullopt;
}

bool Format::is_valid(std::uint32_t order, std::uint32_t type) {
  const auto* row = std::ranges::find(kTypes, type, &Row<WeftChannelType>::code);
  if (row == kTypes.end()) return false;
  if (row->fields.sets & WEFT_PACKED3) return order == CL_RGB || order == CL_RGBx;
  if (row->fields.sets & WEFT_PACKED4) return order == CL_RGBA;
  return std::ranges::count(kOrders, order, &Row<WeftChannelOrder>::code) +
             std::ranges::count(kUnsupportedOrders, order) >
         0;
}

std::size_t Format::pixel_bytes() const {
  return std::size_t{storage_->bytes} * (storage_->sets & WEFT_PLAIN ? channels_->channels : 1);
}

std::array<std::byte, kMaxPixelBytes> Format::pack(const void* colour) const {
  std::array<std::uint32_t, 4> components{};
  std::memcpy(components.data(), colour, order_ == CL_DEPTH ? sizeof(float) : sizeof components);
  if (channels_->sets & WEFT_GAMMA) {
    for (std::size_t i = 0; i < 3; ++i) {
      components[i] = std::bit_cast<std::uint32_t>(to_srgb(std::bit_cast<float>(components[i])));
    }
  }

  std::array<std::byte, kMaxPixelBytes> pixel{};
  std::uint32_t packed = 0;
  for (std::size_t channel = 0; channel < channels_->channels; ++channel) {
    const auto component = std::ranges::find(channels_->source, channel) - std::begin(channels_->source);
    const std::uint32_t bits = encode(components[component], storage_->encoding, storage_->bits[channel]);
    if (storage_->sets & WEFT_PLAIN) {
      std::memcpy(&pixel[channel * storage_->bytes], &bits, storage_->bytes);
    } else {
      packed = packed << storage_->bits[channel] | bits;
      std::memcpy(pixel.data(), &packed, storage_->bytes);
    }
  }
  return pixel;
}

}  // namespace weft::image
