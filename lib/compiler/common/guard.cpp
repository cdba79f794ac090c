// Gives a compiler job its own thread and stack, and turns LLVM's fatal errors into exceptions.
//
// LLVM is built without exceptions, so one that passes through its frames runs no destructors there. That leaks some
// of the failed job's memory, which is better than ending the host.
#include "lib/compiler/common/guard.h"

#include <llvm/Support/ErrorHandling.h>
#include <pthread.h>

#include <csignal>
#include <exception>
#include <mutex>
#include <new>

namespace weft::compiler {
namespace {

constexpr const char* kNoMemory = "error: the compiler ran out of memory\n";

/// A job has its thread to itself, and a refusal ends it.
thread_local bool is_refused = false;

struct Job {
  const std::function<void()>& work;
  std::string& log;
  Status status = Status::kOk;
};

void install_error_handlers() {
  llvm::install_fatal_error_handler(
      [](void*, const char* reason, bool) { throw Interruption(std::string("the compiler failed: ") + reason); });
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) { throw std::bad_alloc(); });
}

void run_reporting_refusals(Job& job) {
  try {
    job.work();
  } catch (const Refusal& refusal) {
    job.status = refusal.status();
    if (*refusal.what() != '\0') job.log.append("error: ").append(refusal.what()).append("\n");
  } catch (const Interruption& interruption) {
    job.status = Status::kFailed;
    job.log.append("error: ").append(interruption.what()).append("\n");
  } catch (const std::logic_error& error) {
    job.status = Status::kFailed;
    job.log.append("error: the compiler failed: ").append(error.what()).append("\n");
  }
}

void* run(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  try {
    run_reporting_refusals(job);
  } catch (const std::bad_alloc&) {
    job.status = Status::kOutOfMemory;
  }
  return nullptr;
}

/// The host's signals are for the host's threads, so the new one blocks them.
bool start_thread(pthread_t& thread, Job& job) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) return false;
  sigset_t all;
  sigfillset(&all);
  const bool started = pthread_attr_setstacksize(&attributes, kJobStackBytes) == 0 &&
                       pthread_attr_setsigmask_np(&attributes, &all) == 0 &&
                       pthread_create(&thread, &attributes, run, &job) == 0;
  pthread_attr_destroy(&attributes);
  return started;
}

}  // namespace

Refusal::Refusal(const std::string& reason, Status status) : std::runtime_error(reason), status_(status) {
  is_refused = true;
}

bool is_interrupted() noexcept { return std::uncaught_exceptions() > 0 && !is_refused; }

Status run_guarded(std::string& log, const std::function<void()>& job) {
  static std::once_flag once;
  std::call_once(once, install_error_handlers);

  Job state{job, log};
  pthread_t thread;
  if (start_thread(thread, state)) {
    pthread_join(thread, nullptr);
  } else {
    state.status = Status::kOutOfMemory;
  }
  if (state.status == Status::kOutOfMemory) log += kNoMemory;
  return state.status;
}

}  // namespace weft::compiler
