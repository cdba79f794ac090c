// The lists behind `pending`, which need no allocation and no destructor.
#include "src/core/pending.h"

#include <utility>

namespace weft::pending {
namespace {

struct List {
  Task* first = nullptr;
  Task* last = nullptr;
  bool running = false;

  void push(Task& task) {
    task.next_task = nullptr;
    (first ? last->next_task : first) = &task;
    last = &task;
  }

  void run_all() {
    if (running) return;
    running = true;
    while (first) std::exchange(first, first->next_task)->run();
    running = false;
  }
};

struct ThreadState {
  List steps;
  List callbacks;
  int depth = 0;
};

constinit thread_local ThreadState state;

}  // namespace

void add_step(Task& task) noexcept { state.steps.push(task); }
void add_callback(Task& task) noexcept { state.callbacks.push(task); }

void flush() noexcept {
  ThreadState& mine = state;
  if (mine.steps.running) return;
  ++mine.depth;
  mine.steps.run_all();
  mine.callbacks.run_all();
  --mine.depth;
}

bool inside_task() noexcept { return state.depth > 0; }

BlockingScope::BlockingScope() noexcept
    : steps_were_running_(std::exchange(state.steps.running, false)),
      callbacks_were_running_(std::exchange(state.callbacks.running, false)) {
  flush();
}

BlockingScope::~BlockingScope() {
  state.steps.running = steps_were_running_;
  state.callbacks.running = callbacks_were_running_;
}

}  // namespace weft::pending
