// Copies and fills, cut into pieces that any threads may do in any order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "weft/command.h"

namespace weft::cpu {

class Transfer {
 public:
  /// The command must outlive this.
  explicit Transfer(const driver::Copy& copy);
  explicit Transfer(const driver::Fill& fill);

  std::uint64_t bytes() const { return extent_[0] * extent_[1] * extent_[2]; }
  std::uint64_t pieces() const { return pieces_per_row_ * extent_[1] * extent_[2]; }

  void run(std::uint64_t first_piece, std::uint64_t end_piece) const;

 private:
  Transfer(driver::Strided to, driver::Strided from, driver::Extent extent, const driver::Fill* fill);

  driver::Strided to_;
  driver::Strided from_;  ///< The same as `to_` in a fill.
  driver::Extent extent_;
  const driver::Fill* fill_;
  std::size_t piece_bytes_;
  std::size_t pieces_per_row_;
};

}  // namespace weft::cpu
