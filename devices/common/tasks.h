// Commands as the scheduler's tasks. Each lives in its job's `driver_state`, so none allocates or has a destructor.
#pragma once

#include <atomic>
#include <new>
#include <type_traits>
#include <utility>

#include "devices/common/shape.h"
#include "devices/common/transfer.h"
#include "lib/sched/task.h"
#include "weft/driver.h"

namespace weft::cpu {

template <typename T, typename... Args>
T& make_task(driver::Job& job, Args&&... args) {
  static_assert(sizeof(T) <= sizeof job.driver_state && std::is_trivially_destructible_v<T>);
  return *new (job.driver_state) T(job, std::forward<Args>(args)...);
}

class TransferTask final : public sched::Task {
 public:
  TransferTask(driver::Job& job, const Transfer& transfer) : job_(job), transfer_(transfer) {}

  Size begin() noexcept override;
  void run(std::uint64_t first, std::uint64_t end, sched::Arena& /*scratch*/) noexcept override {
    transfer_.run(first, end);
  }
  void finish(std::uint64_t /*nanoseconds*/) noexcept override { job_.finished(0); }

 private:
  driver::Job& job_;
  Transfer transfer_;
};

class CallTask final : public sched::Task {
 public:
  CallTask(driver::Job& job, const driver::Call& call) : job_(job), call_(call) { needs_worker = true; }

  Size begin() noexcept override;
  void run(std::uint64_t first, std::uint64_t end, sched::Arena& scratch) noexcept override;
  void finish(std::uint64_t /*nanoseconds*/) noexcept override { job_.finished(0); }

 private:
  driver::Job& job_;
  const driver::Call& call_;
};

class LaunchHost;

class LaunchTask final : public sched::Task {
 public:
  LaunchTask(driver::Job& job, driver::Device& device, const driver::Launch& launch)
      : job_(job), device_(device), launch_(launch), shape_(*static_cast<Shape*>(launch.code)) {}

  Size begin() noexcept override;
  void run(std::uint64_t first, std::uint64_t end, sched::Arena& scratch) noexcept override;
  void finish(std::uint64_t nanoseconds) noexcept override;

 private:
  std::uint64_t groups() const;
  void create_host() noexcept;

  driver::Job& job_;
  driver::Device& device_;
  const driver::Launch& launch_;
  Shape& shape_;
  const LoadedCode* code_ = nullptr;  ///< The same for all groups, even if better code arrives meanwhile.
  LaunchHost* host_ = nullptr;        ///< Owned. Only a kernel that prints or enqueues has one.
  std::atomic<bool> lacks_memory_{false};
};

}  // namespace weft::cpu
