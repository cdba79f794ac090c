// Each thread's list of things to do next. One event's completion may set off any number of commands and callbacks;
// running them from a list keeps the stack flat and every lock released.
#pragma once

namespace weft::pending {

class Task {
 public:
  virtual void run() noexcept = 0;

  Task* next_task = nullptr;

 protected:
  ~Task() = default;
};

/// The runtime's own steps run first, so that a slow callback holds no command up.
void add_step(Task& task) noexcept;
void add_callback(Task& task) noexcept;

/// Runs what was added, or leaves it to a `flush` further up the stack. Call it under no lock.
void flush() noexcept;

/// Whether this thread is inside a task, and so perhaps inside a driver.
bool inside_task() noexcept;

/// While this lives, nothing is left to the flushes further up the stack: a task that blocks could otherwise wait for
/// one behind it in the list.
class BlockingScope {
 public:
  BlockingScope() noexcept;
  BlockingScope(const BlockingScope&) = delete;
  BlockingScope& operator=(const BlockingScope&) = delete;
  ~BlockingScope();

 private:
  bool steps_were_running_;
  bool callbacks_were_running_;
};

}  // namespace weft::pending
