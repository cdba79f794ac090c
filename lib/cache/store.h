// A folder of checked entries, bounded in size, that many processes of one user may share.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "lib/cache/digest.h"

namespace weft::cache {

/// Whatever goes wrong on the disk is a miss or a lost entry, never an error.
class Store {
 public:
  static constexpr std::uint64_t kDefaultCapacity = std::uint64_t{1} << 30;

  /// With an empty `folder` nothing is kept.
  explicit Store(std::string folder, std::uint64_t capacity = kDefaultCapacity);

  std::optional<std::string> get(const Digest& key) const;

  /// Replaces the entry in one step. It may evict those that were used longest ago.
  void put(const Digest& key, std::string_view value) const;

  struct Usage {
    std::uint64_t entries = 0;
    std::uint64_t bytes = 0;
  };

  Usage usage() const;

  /// Removes the entries, and nothing else that is in the folder.
  void clear() const;

 private:
  std::string path_of(const Digest& key) const;

  std::string folder_;
  std::uint64_t shard_capacity_;
};

}  // namespace weft::cache
