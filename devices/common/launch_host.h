// What `WeftLaunch::host` points to while a kernel that prints or enqueues is running.
#pragma once

#include "devices/common/family.h"
#include "devices/common/printf.h"
#include "weft/driver.h"

namespace weft::cpu {

/// OpenCL C's `ndrange_t`. A group size of zero leaves the choice to the driver.
struct BlockRange {
  std::uint32_t dimensions;
  std::array<std::uint64_t, 3> offset;
  std::array<std::uint64_t, 3> global_size;
  std::array<std::uint64_t, 3> group_size;
};

/// Its static functions are those that kernel-lib/runtime/ declares for printf and device-side enqueue.
class LaunchHost {
 public:
  LaunchHost(driver::Device& device, driver::Job& job, const driver::Launch& launch, const KernelInfo& kernel);
  LaunchHost(const LaunchHost&) = delete;
  LaunchHost& operator=(const LaunchHost&) = delete;

  const WeftLaunch& range() const { return range_; }

  /// Writes what was printed. Returns the job to tell that the groups have run, which need not be the launch's own.
  driver::Job& finish() noexcept;

  static int print(LaunchHost* host, const char* format, const std::uint64_t* words, std::uint64_t count);

  static int enqueue_block(LaunchHost* host, const void* queue, const BlockRange* range, std::uint32_t wait_count,
                           Member* const* waits, Member** event, std::uint64_t kernel, const void* block,
                           std::uint32_t size_count, const std::uint64_t* sizes);
  static int enqueue_marker(LaunchHost* host, const void* queue, std::uint32_t wait_count, Member* const* waits,
                            Member** event);
  static const void* default_queue(LaunchHost* host);

  static std::uint32_t block_group_size(LaunchHost* host, std::uint64_t kernel);
  static std::uint32_t block_preferred_multiple(LaunchHost* host, std::uint64_t kernel);
  static std::uint32_t block_sub_group_size(LaunchHost* host, std::uint64_t kernel, const BlockRange* range);
  static std::uint32_t block_sub_group_count(LaunchHost* host, std::uint64_t kernel, const BlockRange* range);

  static Member* create_user_event(LaunchHost* host);
  static void set_user_event_status(Member* event, std::int32_t status);
  static void retain_event(Member* event);
  static void release_event(Member* event);
  static void capture_profiling(Member* event, void* times);

 private:
  driver::Plan plan(std::uint64_t kernel, const BlockRange& range) const;
  WeftLaunch checked_range(std::uint64_t kernel, const BlockRange& range) const;
  void prepare_block(Member& member, std::uint64_t kernel, const BlockRange& range, const void* block,
                     std::span<const std::uint64_t> sizes) const;
  void add(std::unique_ptr<Member> member, const void* queue, std::uint32_t wait_count, Member* const* waits,
           Member** event);

  driver::Job& job_;
  const driver::Launch& launch_;
  WeftLaunch range_;
  PrintfBuffer output_;
  Member* member_ = nullptr;  ///< This launch, if it enqueues.
};

}  // namespace weft::cpu
