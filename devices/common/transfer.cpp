// Rows that lie end to end are joined, and long rows are cut.
#include "devices/common/transfer.h"

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "lib/support/arithmetic.h"

namespace weft::cpu {
namespace {

constexpr std::size_t kPieceBytes = std::size_t{32} << 10;

std::byte* row_at(const driver::Strided& side, std::uint64_t row, std::uint64_t slice) {
  return side.base + row * side.row_pitch + slice * side.slice_pitch;
}

void fill_row(std::byte* row, std::size_t size, std::span<const std::byte> pattern) {
  if (std::ranges::equal(pattern.subspan(1), pattern.first(pattern.size() - 1))) {
    std::memset(row, static_cast<int>(pattern[0]), size);
    return;
  }
  // The filled part doubles until it is a block that stays in the first cache, which is then repeated.
  constexpr std::size_t kBlockBytes = std::size_t{8} << 10;
  std::memcpy(row, pattern.data(), pattern.size());
  for (std::size_t block = pattern.size(), done = block; done < size;) {
    const std::size_t count = std::min(block, size - done);
    std::memcpy(row + done, row, count);
    done += count;
    if (block < kBlockBytes) block = done;
  }
}

}  // namespace

Transfer::Transfer(const driver::Copy& copy) : Transfer(copy.to, copy.from, copy.extent, nullptr) {}

Transfer::Transfer(const driver::Fill& fill) : Transfer(fill.to, fill.to, fill.extent, &fill) {}

Transfer::Transfer(driver::Strided to, driver::Strided from, driver::Extent extent, const driver::Fill* fill)
    : to_(to), from_(from), extent_(extent), fill_(fill) {
  auto& [bytes, rows, slices] = extent_;
  const bool same_rows = rows == 1 || to.row_pitch == from.row_pitch;
  const bool same_slices = slices == 1 || to.slice_pitch == from.slice_pitch;
  if (!fill && to.base == from.base && same_rows && same_slices) bytes = 0;
  if (same_rows && (rows == 1 || to.row_pitch == bytes)) {
    bytes *= std::exchange(rows, 1);
    if (same_slices && to.slice_pitch == bytes) bytes *= std::exchange(slices, 1);
  }
  piece_bytes_ = fill ? kPieceBytes / fill->pattern_size * fill->pattern_size : kPieceBytes;
  pieces_per_row_ = divide_up(bytes, piece_bytes_);
}

void Transfer::run(std::uint64_t first_piece, std::uint64_t end_piece) const {
  for (std::uint64_t piece = first_piece; piece < end_piece;) {
    const std::uint64_t line = piece / pieces_per_row_, column = piece % pieces_per_row_;
    const std::uint64_t count = std::min(end_piece - piece, pieces_per_row_ - column);
    const std::size_t offset = column * piece_bytes_;
    const std::size_t size = std::min(count * piece_bytes_, extent_[0] - offset);
    const std::uint64_t row = line % extent_[1], slice = line / extent_[1];
    std::byte* to = row_at(to_, row, slice) + offset;
    if (fill_) {
      fill_row(to, size, std::span(fill_->pattern).first(fill_->pattern_size));
    } else {
      std::memcpy(to, row_at(from_, row, slice) + offset, size);
    }
    piece += count;
  }
}

}  // namespace weft::cpu
