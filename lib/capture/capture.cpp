// A file is a line with the version, a line with a checksum of the rest, a line of JSON, and then raw bytes, to which
// the JSON refers by offset and size.
#include "lib/capture/capture.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "lib/image/format.h"

namespace weft::capture {

using Kind = Argument::Kind;
NLOHMANN_JSON_SERIALIZE_ENUM(Kind, {{Kind::kInvalid, nullptr},
                                    {Kind::kValue, "value"},
                                    {Kind::kNull, "null"},
                                    {Kind::kBuffer, "buffer"},
                                    {Kind::kLocal, "local"},
                                    {Kind::kImage, "image"},
                                    {Kind::kSampler, "sampler"},
                                    {Kind::kPipe, "pipe"}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Image, type, channel_order, channel_type, size, row_pitch, slice_pitch)

namespace {

using nlohmann::json;

constexpr std::string_view kMagic = "weft capture ";
constexpr std::string_view kVersion = "1";

std::string checksum_of(std::string_view bytes) {
  return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

void expect(bool condition, std::string_view problem) {
  if (!condition) throw std::runtime_error(std::string(problem));
}

// Each `describe` lists the fields of a struct once, for a `Writer` and a `Reader` alike.

void describe_block(auto& file, auto& block) {
  file.field("address", block.address);
  file.field("exposed", block.exposed);
  file.field("indirect", block.indirect);
  file.field("variable", block.variable);
  file.bytes("before", block.before);
  file.bytes("after", block.after);
}

void describe_argument(auto& file, auto& argument) {
  file.field("name", argument.name);
  file.field("kind", argument.kind);
  if (argument.kind == Kind::kValue) file.bytes("value", argument.value);
  if (argument.kind == Kind::kLocal || has_block(argument)) file.field("size", argument.size);
  if (has_block(argument)) {
    file.field("block", argument.block);
    file.field("offset", argument.offset);
    file.field("lead", argument.lead);
    file.field("readable", argument.readable);
    file.field("writable", argument.writable);
  }
  if (argument.kind == Kind::kImage) file.field("image", argument.image);
  if (argument.kind == Kind::kSampler) file.field("sampler", argument.sampler);
  if (argument.kind == Kind::kPipe) file.field("packet_size", argument.packet_size);
}

void describe_capture(auto& file, auto& capture) {
  file.field("kernel", capture.kernel);
  file.bytes("binary", capture.binary);
  file.bytes("source", capture.source);
  file.field("is_spirv", capture.is_spirv);
  file.bytes("options", capture.options);
  file.field("dimensions", capture.dimensions);
  file.field("global_offset", capture.global_offset);
  file.field("global_size", capture.global_size);
  file.field("group_size", capture.group_size);
  file.list("arguments", capture.arguments, [](auto& part, auto& each) { describe_argument(part, each); });
  file.list("blocks", capture.blocks, [](auto& part, auto& each) { describe_block(part, each); });
}

struct Writer {
  void field(const char* name, const auto& value) { object[name] = value; }

  void bytes(const char* name, const std::string& value) {
    object[name] = {data.size(), value.size()};
    data += value;
  }

  void list(const char* name, const auto& values, const auto& describe) {
    json& array = object[name] = json::array();
    for (const auto& value : values) {
      Writer part{array.emplace_back(), data};
      describe(part, value);
    }
  }

  json& object;
  std::string& data;
};

struct Reader {
  void field(const char* name, auto& value) const { object.at(name).get_to(value); }

  void bytes(const char* name, std::string& value) const {
    const auto [offset, size] = object.at(name).get<std::array<std::size_t, 2>>();
    expect(offset <= data.size() && size <= data.size() - offset, "it refers to bytes past its end");
    value = data.substr(offset, size);
  }

  void list(const char* name, auto& values, const auto& describe) const {
    for (const json& element : object.at(name)) {
      const Reader part{element, data};
      describe(part, values.emplace_back());
    }
  }

  const json& object;
  std::string_view data;
};

std::string_view take_line(std::string_view& text) {
  const std::size_t end = text.find('\n');
  expect(end != std::string_view::npos, "it is cut short");
  const std::string_view line = text.substr(0, end);
  text.remove_prefix(end + 1);
  return line;
}

bool fits(const Image& image, std::uint64_t bytes) {
  const auto format = image::Format::find(image.channel_order, image.channel_type);
  const auto [width, height, depth] = image.size;
  return format && width != 0 && height != 0 && depth != 0 && image.row_pitch / width >= format->pixel_bytes() &&
         image.slice_pitch / height >= image.row_pitch && bytes / depth >= image.slice_pitch;
}

void validate(const Capture& capture, const Argument& argument) {
  expect(argument.kind != Kind::kInvalid, "an argument is of an unknown kind");
  if (!has_block(argument)) return;
  expect(argument.block < capture.blocks.size(), "an argument refers to no block");
  const Block& block = capture.blocks[argument.block];
  if (argument.kind == Kind::kPipe) {
    expect(argument.packet_size != 0, "a pipe's packets have no size");
    return;
  }
  expect(block.before.size() == block.after.size() && argument.offset <= block.before.size() &&
             argument.size <= block.before.size() - argument.offset && argument.lead <= argument.size,
         "an argument lies outside its block");
  expect(argument.kind != Kind::kImage || fits(argument.image, argument.size), "an image does not fit its memory");
}

}  // namespace

std::string encode(const Capture& capture) {
  json manifest;
  std::string data;
  Writer writer{manifest, data};
  describe_capture(writer, capture);
  data.insert(0, manifest.dump(-1, ' ', false, json::error_handler_t::replace) + '\n');
  data.insert(0, fmt::format("{}{}\n{}\n", kMagic, kVersion, checksum_of(data)));
  return data;
}

bool looks_like_capture(std::string_view file) { return file.starts_with(kMagic); }

Capture decode(std::string_view file) {
  expect(looks_like_capture(file), "it is not a capture");
  expect(take_line(file).substr(kMagic.size()) == kVersion, "it has a format that only a later Weft can read");
  const std::string_view checksum = take_line(file);
  expect(checksum == checksum_of(file), "it is damaged: its checksum does not match");

  Capture capture;
  const json manifest = json::parse(take_line(file), nullptr, /*allow_exceptions=*/false);
  try {
    const Reader reader{manifest, file};
    describe_capture(reader, capture);
  } catch (const json::exception& error) {
    throw std::runtime_error(fmt::format("its description is malformed: {}", error.what()));
  }
  expect(capture.dimensions >= 1 && capture.dimensions <= 3, "its range does not have 1, 2 or 3 dimensions");
  for (const Argument& argument : capture.arguments) validate(capture, argument);
  return capture;
}

}  // namespace weft::capture
