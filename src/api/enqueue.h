// What all clEnqueue* entry points share. Each of them only describes its work.
#pragma once

#include "src/api/api.h"
#include "src/core/command.h"
#include "src/core/memory.h"
#include "src/core/queue.h"

namespace weft::api {

/// The parameters that end every clEnqueue* call.
struct Events {
  cl_uint wait_count = 0;
  const cl_event* wait_list = nullptr;
  cl_event* result = nullptr;
  cl_bool blocking = CL_FALSE;
};

/// A command on its way into a queue. If it is destroyed before `commit` has enqueued it, nothing has happened.
class NewCommand {
 public:
  NewCommand(cl_command_queue queue, cl_command_type type, const Events& events);

  Command& command() const { return *command_; }
  Work& work() const { return command_->work(); }

  /// Checks the wait list, enqueues the command behind it and `others`, waits if the call blocks, and gives the
  /// application its event.
  void commit(std::span<const Ref<Event>> others = {}) const;

 private:
  const Events events_;
  const Ref<Command> command_;
};

/// The whole of an entry point: `describe` checks the parameters and fills in the `Work`.
template <typename Describe>
cl_int enqueue(cl_command_queue queue, cl_command_type type, const Events& events, const Describe& describe,
               const char* entry_point = __builtin_FUNCTION()) noexcept {
  const auto body = [&] {
    const NewCommand command(queue, type, events);
    describe(command.work());
    command.commit();
  };
  return call(queue, body, entry_point);
}

/// A memory object of the work's context, which the work now holds.
template <typename T>
T& use(Work& work, cl_mem handle, const char* name) {
  T& memory = get_in<T>(work.context(), handle, name);
  work.hold(memory);
  return memory;
}

}  // namespace weft::api
