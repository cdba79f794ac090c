// Version 1: the magic bytes, the version, the kind and the bitcode's size; the bitcode; and a checksum of all that.
#include "devices/common/binary.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "lib/cache/digest.h"

namespace weft::cpu {
namespace {

using compiler::ModuleKind;

constexpr std::string_view kMagic = "\x89WEFT\r\n\x1A";
constexpr std::uint64_t kVersion = 1;

/// The file numbers kinds by their place here.
constexpr std::array kKinds = {ModuleKind::kObject, ModuleKind::kLibrary, ModuleKind::kExecutable};

/// A little-endian number in the header.
struct Field {
  std::size_t offset;
  std::size_t size;

  std::uint64_t read(std::string_view bytes) const {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i)
      value |= std::uint64_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
    return value;
  }

  void write(std::string& bytes, std::uint64_t value) const {
    for (std::size_t i = 0; i < size; ++i) bytes[offset + i] = static_cast<char>(value >> (8 * i));
  }
};

constexpr Field kVersionField{8, 4};
constexpr Field kKindField{12, 4};
constexpr Field kSizeField{16, 8};
constexpr std::size_t kHeaderBytes = 24;
constexpr std::size_t kChecksumBytes = sizeof(cache::Digest);

compiler::Result<BinaryContents> refuse(std::string reason) {
  return {.status = compiler::Status::kInvalidInput, .log = std::move(reason)};
}

}  // namespace

std::string write_binary(const BinaryContents& contents) {
  std::string binary(kMagic);
  binary.resize(kHeaderBytes);
  kVersionField.write(binary, kVersion);
  kKindField.write(binary, static_cast<std::uint64_t>(std::ranges::find(kKinds, contents.kind) - kKinds.begin()));
  kSizeField.write(binary, contents.bitcode.size());
  binary += contents.bitcode;
  binary += cache::bytes_of(cache::digest_of(binary));
  return binary;
}

compiler::Result<BinaryContents> read_binary(std::string_view binary) {
  if (!binary.starts_with(kMagic)) return refuse("it is not a program binary of Weft");
  if (binary.size() < kHeaderBytes + kChecksumBytes) return refuse("it is truncated");
  if (const std::uint64_t version = kVersionField.read(binary); version != kVersion) {
    return refuse(fmt::format("it has format version {}, and this release reads version {}", version, kVersion));
  }
  const std::string_view checked = binary.substr(0, binary.size() - kChecksumBytes);
  const std::string_view bitcode = checked.substr(kHeaderBytes);
  if (kSizeField.read(binary) != bitcode.size()) return refuse("it is truncated, or followed by other bytes");
  const std::uint64_t kind = kKindField.read(binary);
  if (kind >= kKinds.size() || !binary.ends_with(cache::bytes_of(cache::digest_of(checked)))) {
    return refuse("it is damaged");
  }
  return {.value = {kKinds[kind], bitcode}};
}

}  // namespace weft::cpu
