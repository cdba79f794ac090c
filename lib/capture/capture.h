// One launch of a kernel with all that it touches, and the file that holds it. docs/capture.md describes the format.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::capture {

/// Bytes that arguments refer to. Arguments that overlap share one block.
struct Block {
  std::uint64_t address = 0;  ///< Where it was.
  bool exposed = false;       ///< Pointers to it may be stored in memory and in arguments.
  bool indirect = false;      ///< The kernel was said to reach it through such a pointer.
  std::string variable;       ///< The program-scope variable that it is, if any.
  std::string before;
  std::string after;
};

struct Image {
  std::string type;  ///< As OpenCL C names it.
  std::uint32_t channel_order = 0;
  std::uint32_t channel_type = 0;
  std::array<std::uint64_t, 3> size{};  ///< The layers of an array are its depth.
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;
};

struct Argument {
  enum class Kind : std::uint8_t { kInvalid, kValue, kNull, kBuffer, kLocal, kImage, kSampler, kPipe };

  std::string name;
  Kind kind = Kind::kInvalid;
  std::string value;       ///< A value's bytes.
  std::uint64_t size = 0;  ///< Of local memory, or of the memory object.

  // Of a buffer, an image or a pipe. A pipe's block has its packets, oldest first.
  std::uint32_t block = 0;
  std::uint64_t offset = 0;  ///< Of the memory object in its block.
  std::uint64_t lead = 0;    ///< The bytes of the memory object that lie before the argument's address.
  bool readable = true;
  bool writable = true;

  Image image;
  std::uint32_t sampler = 0;  ///< `WeftSamplerBits`.
  std::uint32_t packet_size = 0;
};

inline bool has_block(const Argument& argument) {
  using enum Argument::Kind;
  return argument.kind == kBuffer || argument.kind == kImage || argument.kind == kPipe;
}

struct Capture {
  std::string kernel;
  std::string binary;  ///< Weft's program binary.
  std::string source;  ///< For other runtimes. Empty if the program was linked or came as a binary.
  bool is_spirv = false;
  std::string options;

  std::uint32_t dimensions = 1;
  std::array<std::uint64_t, 3> global_offset{};
  std::array<std::uint64_t, 3> global_size{};
  std::array<std::uint64_t, 3> group_size{};  ///< Zeros if the application named none.

  std::vector<Argument> arguments;
  std::vector<Block> blocks;
};

std::string encode(const Capture& capture);

bool looks_like_capture(std::string_view file);

/// Throws `std::runtime_error` with what is wrong. In the result, every argument lies inside its block.
Capture decode(std::string_view file);

}  // namespace weft::capture
