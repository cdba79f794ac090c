// All that one launch from the host enqueues on the device, directly or not: blocks, markers and user events.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "weft/driver.h"

namespace weft::cpu {

class Family;

/// A command of a family, and the `clk_event_t` that stands for it.
///
/// It starts when its parent has ended and its events are complete. It is complete when it has ended and its children
/// are complete.
class Member final : public driver::Job {
 public:
  explicit Member(Family& family) : family_(family) { command = &launch; }

  Family& family() const { return family_; }

  void started() noexcept override;
  void finished(std::int32_t status, std::string_view message = {}) noexcept override;

  /// A prepared `Launch`, if it runs a block.
  driver::Command launch;
  std::unique_ptr<driver::Allocation> arguments;

 private:
  friend class Family;

  /// One thing that a member waits for, in the list of those that wait for the same.
  struct Wait {
    Member* member = nullptr;
    Wait* next = nullptr;
  };

  Family& family_;
  Member* parent_ = nullptr;
  Member* next_ = nullptr;  ///< Among those that are ready or have just ended.
  std::vector<Wait> waits_;
  Wait* after_end_ = nullptr;
  Wait* after_completion_ = nullptr;
  std::size_t unmet_ = 0;
  std::size_t open_ = 1;  ///< Itself until it ends, and each child that is not complete.
  std::size_t references_ = 0;
  std::int32_t status_ = 0;
  bool is_user_event_ = false;

  std::uint64_t start_time_ = 0;
  std::uint64_t end_time_ = 0;
  std::uint64_t completion_time_ = 0;
  void* profile_ = nullptr;
};

/// It lives while any of its kernels runs. Then it finishes the host's job, and deletes itself.
class Family {
 public:
  /// Returns the member for the host's launch, which is running, and which the caller must tell when it has `finished`.
  static Member& found(driver::Device& device, driver::Job& job);

  /// Makes `member` a child of the running `parent`. With `retain`, the kernel gets its event. Throws `Error`.
  Member* add(std::unique_ptr<Member> member, Member& parent, std::span<Member* const> events, bool retain);

  Member* add_user_event();
  void set_user_event(Member& event, std::int32_t status) noexcept;
  void retain(Member& event) noexcept;
  void release(Member& event) noexcept;

  /// Stores two 64-bit times at `profile` when the event is complete.
  void capture_profile(Member& event, void* profile) noexcept;

 private:
  friend class Member;

  Family(driver::Device& device, driver::Job& job) : device_(device), job_(job) {}

  Member& adopt(std::unique_ptr<Member> member);
  void end(Member& member, std::int32_t status) noexcept;
  void leave() noexcept;

  // Called under the lock.
  void wake(Member::Wait* waits, std::int32_t status);
  void close(Member& member);
  static void write_profile(const Member& member);

  driver::Device& device_;
  driver::Job& job_;
  std::mutex mutex_;
  std::unordered_map<const Member*, std::unique_ptr<Member>> members_;
  Member* root_ = nullptr;
  Member* ready_ = nullptr;
  Member* ended_ = nullptr;
  std::size_t running_ = 1;
};

}  // namespace weft::cpu
