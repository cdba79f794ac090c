// Follows the accesses and barriers of one launch, to find races, divergent barriers and uninitialised local memory.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "devices/check/reporter.h"
#include "devices/check/shadow.h"

namespace weft::check {

/// The allocation behind an origin. Only a global argument has an address.
struct Allocation {
  std::uintptr_t address = 0;
  std::uint64_t size = 0;
};

class Tracker {
 public:
  /// `allocations` has one entry for each origin.
  Tracker(const compiler::CheckedKernel& checked, std::vector<Allocation> allocations, const WeftLaunch& range,
          std::uint32_t sub_group_size, Reporter& reporter);
  ~Tracker();

  /// False for memory in which nothing could be found, such as a buffer that the kernel only reads.
  bool tracks(std::uint32_t origin) const;

  void access(std::uint32_t site, const Bytes& bytes, std::uint64_t item, std::uint32_t value);
  void arrive(std::uint32_t site, std::uint32_t flags, std::uint64_t item, std::uint64_t items);

 private:
  struct Group;

  /// Where an origin lies in a shadow, which origins that overlap share.
  struct Window {
    std::shared_ptr<Shadow> shadow;
    std::uint64_t offset = 0;
  };

  void shadow_global_memory();
  void share_shadow(std::span<const std::uint32_t> origins, std::uint64_t bytes);
  Group& group_of(std::uint64_t item);
  Group& group_of_this_thread();

  const compiler::CheckedKernel& checked_;
  const std::vector<Allocation> allocations_;
  Reporter& reporter_;
  const std::uint64_t serial_;  ///< Tells this launch from others in a thread's cache.
  const std::uint64_t group_items_;
  const StampFormat format_;
  const unsigned team_bits_;
  const bool finds_races_;
  const bool finds_uninitialized_;
  std::vector<Window> windows_;

  std::mutex mutex_;
  std::map<std::thread::id, std::unique_ptr<Group>> groups_;
};

}  // namespace weft::check
