// Turns what one launch did wrong into findings. Any thread may call it.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>

#include "devices/check/shadow.h"
#include "lib/compiler/instrumented.h"
#include "lib/report/findings.h"
#include "weft/image_abi.h"

namespace weft::check {

using WorkItem = std::array<std::uint64_t, 3>;

/// The bytes that an access is about, counted from the start of their allocation.
struct Bytes {
  std::uint32_t origin = 0;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

class Reporter {
 public:
  Reporter(const KernelInfo& kernel, const compiler::CheckedKernel& checked, const WeftLaunch& range)
      : kernel_(kernel), checked_(checked), range_(range) {}

  /// The allocation has `readable` bytes, and `writable` is that or zero.
  void fault(std::uint32_t site, const WorkItem& item, const Bytes& bytes, std::uint64_t readable,
             std::uint64_t writable);
  void pixel(std::uint32_t site, const WorkItem& item, std::uint32_t origin, const std::array<std::int32_t, 3>& at,
             const WeftImage& image);
  void race(const Stamp& earlier, const Stamp& later, const Bytes& bytes);
  void uninitialized(const Stamp& read, const Bytes& bytes);
  void divergence(const Stamp& first, const Stamp& second);

 private:
  /// A kind of finding, two sites and an origin.
  using Key = std::tuple<const char*, std::uint32_t, std::uint32_t, std::uint32_t>;

  template <typename Describe>
  void add(const Key& key, const Describe& describe);

  Witness witness(std::uint32_t site, const WorkItem& item) const;
  Witness witness(const Stamp& stamp) const;
  std::string name_of(std::uint32_t origin) const;
  Finding about(std::uint32_t site, const Bytes& bytes) const;

  const KernelInfo& kernel_;
  const compiler::CheckedKernel& checked_;
  const WeftLaunch range_;
  std::mutex mutex_;
  std::map<Key, std::atomic<std::uint64_t>*> counts_;
};

}  // namespace weft::check
