// Remembers who last wrote and read each part of some memory, and tells whether a new access races with them.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "lib/compiler/instrumented.h"

namespace weft::check {

/// Who made an access, where in the kernel, and after how many barriers of its group.
struct Stamp {
  std::uint64_t item = 0;
  std::uint32_t site = 0;
  std::uint64_t epoch = 0;
};

/// Packs the stamps of one launch into 64 bits, none of them zero.
class StampFormat {
 public:
  StampFormat(std::uint64_t items, std::size_t sites);

  bool fits(std::uint64_t epoch) const { return epoch < epoch_limit_; }

  std::uint64_t pack(const Stamp& stamp) const {
    return (stamp.epoch << item_bits_ | stamp.item) << site_bits_ | (stamp.site + 1);
  }

  Stamp unpack(std::uint64_t bits) const {
    const auto low = [](std::uint64_t value, unsigned count) { return value & ((std::uint64_t{1} << count) - 1); };
    return {.item = low(bits >> site_bits_, item_bits_),
            .site = static_cast<std::uint32_t>(low(bits, site_bits_) - 1),
            .epoch = bits >> site_bits_ >> item_bits_};
  }

 private:
  unsigned item_bits_;
  unsigned site_bits_;
  std::uint64_t epoch_limit_;
};

/// An access that is about to happen, with all that decides which earlier ones are ordered before it.
struct Visit {
  const StampFormat& format;
  std::span<const compiler::Site> sites;
  Stamp stamp;
  std::uint64_t barriers;  ///< Of any kind so far. It is the epoch that a read is remembered with.
  std::uint64_t group_begin;
  std::uint64_t group_items;
  unsigned team_bits;   ///< Work-items of a group that differ only in this many low bits never race.
  std::uint32_t value;  ///< A hash of what it writes.
};

struct Verdict {
  std::optional<Stamp> rival;
  bool was_written = false;  ///< Some of the bytes were, before this access.
};

/// Threads may share one. Two accesses within nanoseconds of each other may then pass unseen, but none is blamed
/// wrongly.
class Shadow {
 public:
  /// Every access is a whole number of granules, a power of two. Throws `std::bad_alloc`.
  Shadow(std::uint64_t bytes, std::uint32_t granule);
  Shadow(const Shadow&) = delete;
  Shadow& operator=(const Shadow&) = delete;
  ~Shadow();

  static std::uint64_t cost(std::uint64_t bytes, std::uint32_t granule) { return (bytes / granule + 1) * sizeof(Cell); }

  void clear();
  Verdict visit(std::uint64_t offset, std::uint64_t size, const Visit& visit);

 private:
  /// Two readers are enough: a writer is not both of them.
  struct Cell {
    std::atomic<std::uint64_t> writer;
    std::array<std::atomic<std::uint64_t>, 2> readers;
    std::atomic<std::uint32_t> value;
  };

  std::size_t bytes_;
  unsigned granule_bits_;
  Cell* cells_;
};

}  // namespace weft::check
