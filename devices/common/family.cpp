// The graph of a family's commands. Ending a command neither allocates nor recurses, so a chain may be of any length.
#include "devices/common/family.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "lib/support/clock.h"
#include "lib/support/error.h"
#include "weft/opencl.h"

namespace weft::cpu {
namespace {

/// Far above any queue's size. It stops a kernel that enqueues without end before memory runs out.
constexpr std::size_t kMaxMembers = std::size_t{1} << 21;

}  // namespace

void Member::started() noexcept { start_time_ = monotonic_nanoseconds(); }

void Member::finished(std::int32_t status, std::string_view /*message*/) noexcept {
  Family& family = family_;  // Ending may delete this member.
  family.end(*this, status);
  family.leave();
}

Member& Family::found(driver::Device& device, driver::Job& job) {
  std::unique_ptr<Family> family(new Family(device, job));
  family->root_ = &family->adopt(std::make_unique<Member>(*family));
  family->root_->references_ = 1;
  return *family.release()->root_;
}

Member& Family::adopt(std::unique_ptr<Member> member) {
  require(members_.size() < kMaxMembers, CL_OUT_OF_RESOURCES, "the device has {} commands and events already",
          kMaxMembers);
  Member& result = *member;
  members_.emplace(&result, std::move(member));
  return result;
}

Member* Family::add(std::unique_ptr<Member> member, Member& parent, std::span<Member* const> events, bool retain) {
  member->waits_.resize(events.size() + 1);
  const std::scoped_lock lock(mutex_);
  for (const Member* event : events) {
    require(members_.contains(event), CL_INVALID_EVENT_WAIT_LIST, "the wait list has an event that is not valid");
  }
  Member& child = adopt(std::move(member));
  child.parent_ = &parent;
  child.references_ = retain ? 1 : 0;
  ++parent.open_;

  const auto wait_in = [&](Member::Wait*& list) {
    Member::Wait& wait = child.waits_[child.unmet_++];
    wait = {&child, list};
    list = &wait;
  };
  wait_in(parent.after_end_);
  for (Member* event : events) {
    if (event->open_ != 0) {
      wait_in(event->after_completion_);
    } else {
      child.status_ = std::min(child.status_, event->status_);
    }
  }
  return &child;
}

Member* Family::add_user_event() {
  const std::scoped_lock lock(mutex_);
  Member& event = adopt(std::make_unique<Member>(*this));
  event.references_ = 1;
  event.is_user_event_ = true;
  return &event;
}

void Family::set_user_event(Member& event, std::int32_t status) noexcept {
  {
    const std::scoped_lock lock(mutex_);
    if (status > 0 || !std::exchange(event.is_user_event_, false)) return;
  }
  end(event, status);
}

void Family::retain(Member& event) noexcept {
  const std::scoped_lock lock(mutex_);
  ++event.references_;
}

void Family::release(Member& event) noexcept {
  const std::scoped_lock lock(mutex_);
  if (event.references_ != 0 && --event.references_ == 0 && event.open_ == 0) members_.erase(&event);
}

void Family::capture_profile(Member& event, void* profile) noexcept {
  const std::scoped_lock lock(mutex_);
  event.profile_ = profile;
  if (event.open_ == 0) write_profile(event);
}

void Family::write_profile(const Member& member) {
  if (member.profile_ == nullptr) return;
  const std::uint64_t start = member.start_time_ != 0 ? member.start_time_ : member.end_time_;
  const std::array times = {member.end_time_ - start, member.completion_time_ - start};
  std::memcpy(member.profile_, times.data(), sizeof times);
}

void Family::wake(Member::Wait* waits, std::int32_t status) {
  for (; waits != nullptr; waits = waits->next) {
    Member& member = *waits->member;
    member.status_ = std::min(member.status_, status);
    if (--member.unmet_ != 0) continue;
    const bool runs = member.status_ == 0 && std::holds_alternative<driver::Launch>(member.launch);
    member.next_ = std::exchange(runs ? ready_ : ended_, &member);
    running_ += runs ? 1 : 0;
  }
}

void Family::close(Member& member) {
  for (Member* current = &member; current != nullptr && --current->open_ == 0;) {
    current->completion_time_ = monotonic_nanoseconds();
    write_profile(*current);
    wake(current->after_completion_, current->status_);
    Member* parent = current->parent_;
    if (parent != nullptr) parent->status_ = std::min(parent->status_, current->status_);
    if (current->references_ == 0) members_.erase(current);
    current = parent;
  }
}

void Family::end(Member& member, std::int32_t status) noexcept {
  std::unique_lock lock(mutex_);
  member.status_ = std::min(member.status_, status);
  member.next_ = nullptr;
  for (ended_ = &member; ended_ != nullptr;) {
    Member& current = *std::exchange(ended_, ended_->next_);
    current.end_time_ = monotonic_nanoseconds();
    wake(current.after_end_, current.status_);
    close(current);
  }
  Member* ready = std::exchange(ready_, nullptr);
  lock.unlock();
  while (ready != nullptr) device_.submit(*std::exchange(ready, ready->next_));
}

void Family::leave() noexcept {
  {
    const std::scoped_lock lock(mutex_);
    if (--running_ != 0) return;
  }
  driver::Job& job = job_;
  const bool is_stuck = root_->open_ != 0;
  const std::int32_t status = root_->status_;
  delete this;
  if (is_stuck) {
    job.finished(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                 "a command on the device waits for an event that nothing can complete");
  } else {
    job.finished(status, status != 0 ? "the kernel, or a command that it enqueued on the device, failed" : "");
  }
}

}  // namespace weft::cpu
