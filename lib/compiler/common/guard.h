// Runs compiler work so that it cannot take the host down: on a large stack, with every failure as a result.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>

#include "lib/compiler/compiler.h"

namespace weft::compiler {

/// Ends a guarded job. Its reason goes to the log as an error, and is empty if the log already has one.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(const std::string& reason, Status status = Status::kFailed);

  Status status() const { return status_; }

 private:
  Status status_;
};

/// Like a `Refusal`, but thrown through LLVM's or Clang's own frames.
class Interruption : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Whether an exception is in flight that may have left LLVM's objects half changed: any but a `Refusal`.
bool is_interrupted() noexcept;

struct LeakIfInterrupted {
  template <typename T>
  void operator()(T* object) const {
    if (!is_interrupted()) delete object;
  }
};

/// Owns an object of LLVM's or Clang's, whose destructor could crash after an interruption.
template <typename T>
using Fragile = std::unique_ptr<T, LeakIfInterrupted>;

/// Only the pages that a job touches take memory.
inline constexpr std::size_t kJobStackBytes = std::size_t{256} << 20;

/// Runs `job` on a thread of its own. A refusal, an interruption or a failed allocation is added to `log`.
Status run_guarded(std::string& log, const std::function<void()>& job);

/// The same for a `job` that takes the log and returns the value.
template <typename Job>
auto guarded(const Job& job) {
  Result<std::invoke_result_t<Job, std::string&>> result;
  result.status = run_guarded(result.log, [&] { result.value = job(result.log); });
  return result;
}

}  // namespace weft::compiler
